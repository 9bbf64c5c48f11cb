#include <algorithm>

#include "engine/save_reader.hpp"
#include "world/walkable.hpp"

// Where a save puts the player and the items, in a story whose places may have changed since.
namespace faden::save_parts {

SavedProse SaveReader::read_prose(const Json& json) {
  SavedProse prose;
  for (const Json& paragraph : array(json)) {
    prose.emplace_back();
    for (const Json& run : array(paragraph)) {
      const Style style{member(run, "emphasis") == true, member(run, "strong") == true};
      prose.back().push_back({printable(text(member(run, "words"))), style});
    }
  }
  return prose;
}

// Nothing if what held it is gone. A tile that is gone or walled up gives the map's entry.
std::optional<Location> SaveReader::read_location(const Json& json, std::string_view whose) {
  if (json.is_string()) {
    const auto* const found = std::ranges::find(location_names, text(json));
    if (found == location_names.end()) return std::nullopt;
    return static_cast<Location>(found - location_names.begin());
  }
  if (json.contains("item")) {
    const auto holder = items_.find(text(member(json, "item")));
    return holder ? std::optional(location_of(*holder)) : std::nullopt;
  }
  const auto place = places_.find(text(member(json, "place")));
  if (!place) return std::nullopt;
  if (world_.places[*place].map < 0) return location_of(world_, *place);
  const Map& map = world_.maps[world_.places[*place].map];
  if (json.contains("x")) {
    const grid::Point at{integer(member(json, "x")), integer(member(json, "y"))};
    const TileKind* tile = map.contains(at) ? &tile_kind_at(world_, map, at) : nullptr;
    if (tile != nullptr && (!tile->blocks_move || tile->glyph == text(member(json, "glyph")))) {
      return map.location_at(at);
    }
  }
  changed(whose);
  return map.entry;
}

void SaveReader::read_whereabouts() {
  const Json& saved = part("place");
  const std::string& name = text(member(saved, "name"));
  const std::string& kind = text(member(saved, "kind"));
  loaded_.passage_prose = read_prose(member(saved, "prose"));
  auto place = places_.find(name);
  // An imported passage may share its name with the ending that it leads to.
  for (const PlaceId id : world_.places.ids()) {
    if (world_.places[id].name == name && name_of(world_.places[id].kind) == kind) place = id;
  }
  if (place && world_.places[*place].kind == PlaceKind::page) place.reset();
  const Location here = read_here(part("here"), name);
  if (!place || name_of(world_.places[*place].kind) != kind) {
    notice(place ? SaveNotice::Kind::changed : SaveNotice::Kind::gone, name);
    place = loaded_.arrival = place.value_or(place_at(world_, here).value_or(world_.start));
    loaded_.passage_prose.clear();
  }
  state_.values[world_.player.place] = number(*place);
  state_.values[world_.player.here] = number(here_in(*place, here));
  read_page(part("page"));
}

// A room, a tile that can be stood on, or nowhere.
Location SaveReader::read_here(const Json& json, std::string_view place_name) {
  const auto here = read_location(json, place_name);
  const auto place = here ? place_at(world_, *here) : std::nullopt;
  if (!place) return Location::nowhere;
  if (const Map* map = map_at(world_, *here)) {
    if (!tile_kind_at(world_, *map, map->point_of(*here)).blocks_move) return *here;
    changed(place_name);
    return map->entry;
  }
  return world_.places[*place].kind == PlaceKind::room ? *here : Location::nowhere;
}

Location SaveReader::here_in(PlaceId place, Location here) {
  if (!is_walkable(world_.places[place].kind) || place_at(world_, here) == place) return here;
  changed(world_.places[place].name);
  return static_cast<Location>(property(world_, Property::landing, number(place)));
}

void SaveReader::read_page(const Json& json) {
  state_.values[world_.player.page] = no_page;
  if (json.is_null()) return;
  const std::string& name = text(member(json, "name"));
  SavedProse prose = read_prose(member(json, "prose"));
  const auto page = places_.find(name);
  if (!page || world_.places[*page].kind != PlaceKind::page) {
    gone(name);
    return;
  }
  if (loaded_.arrival || outcome_of(world_, state_)) return;
  state_.values[world_.player.page] = number(*page);
  loaded_.page_prose = std::move(prose);
}

void SaveReader::read_items(const Json& json) {
  std::set<ItemId> placed;
  for (const auto& [name, fields] : object(json)) {
    const auto id = items_.find(name);
    if (!id) gone(name);
    for (const auto& [key, value] : object(fields)) {
      const auto* const found = std::ranges::find(field_names, key);
      if (id && found != field_names.end())
        read_item_field(*id, static_cast<Field>(found - field_names.begin()), value, placed);
    }
  }
  untangle_items(placed);
}

void SaveReader::read_item_field(ItemId id, Field field, const Json& json, std::set<ItemId>& placed) {
  const Item& item = world_.items[id];
  const VarId variable = item.field(field);
  std::optional<Value> value;
  if (field != Field::location) {
    value = truth(json);
  } else if (const auto at = read_location(json, item.name);
             at && (at != Location::spread || !item.spread.empty())) {
    value = number(*at);
  }
  // What the player left alone is the author's to change.
  if (was_untouched(field_names[number(field)], item.name) && value != untouched_.values[variable])
    value.reset();
  assign(variable, value, item.name);
  if (field == Field::location && value == state_.values[variable]) placed.insert(id);

  const bool is_had = field == Field::location && is_in_hands(where(world_, state_, id));
  const bool differs = state_.values[variable] != first_.values[variable];
  if (loaded_.story_was_edited && !lists_untouched_ && differs && !is_had) unsure(item.name);
}

// The items of one ring in which each is inside the next, or none.
std::vector<ItemId> SaveReader::find_ring() const {
  const auto holder = [&](ItemId item) { return holder_at(world_, where(world_, state_, item)); };
  Table<ItemId, ItemId> reached_from(world_.items.size(), Noun::none);
  for (const ItemId start : world_.items.ids()) {
    ItemId item = start;
    for (; item != Noun::none && reached_from[item] == Noun::none; item = holder(item)) {
      reached_from[item] = start;
    }
    if (item == Noun::none || reached_from[item] != start) continue;
    std::vector<ItemId> ring{item};
    while (holder(ring.back()) != item) ring.push_back(holder(ring.back()));
    return ring;
  }
  return {};
}

// An edit can close a ring, of saved and first locations. No game saves a whole one.
void SaveReader::untangle_items(std::set<ItemId>& placed) {
  for (auto ring = find_ring(); !ring.empty() && damaged_part().empty(); ring = find_ring()) {
    const auto is_first = [&](ItemId item) {
      return where(world_, state_, item) == where(world_, first_, item);
    };
    require(!std::ranges::all_of(ring, is_first));
    require(!std::ranges::all_of(ring, [&](ItemId item) { return placed.contains(item); }));
    for (const ItemId item : ring) {
      if (!is_first(item)) changed(world_.items[item].name);
      state_.values[world_.items[item].field(Field::location)] = number(where(world_, first_, item));
      placed.erase(item);
    }
  }
}

}  // namespace faden::save_parts
