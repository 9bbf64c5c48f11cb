#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/game.hpp"
#include "engine/save.hpp"
#include "engine/save_fields.hpp"

namespace faden {
namespace {

using save_parts::Fields;
using save_parts::Json;

constexpr int max_moves = 1'000'000'000;  // leaves room to count on

template <class Id>
class SavedNames {
 public:
  void add(std::string_view name, Id id) { ids_.emplace(name, id); }
  std::optional<Id> find(std::string_view name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<std::string_view, Id> ids_;
};

// Lays what a save knows over the story's first values.
class SaveReader : Fields {
 public:
  SaveReader(const World& world, const Json& root) : Fields(root), world_(world) {
    for (const PlaceId id : world.places.ids()) places_.add(world.places[id].name, id);
    for (const ItemId id : world.items.ids()) items_.add(world.items[id].name, id);
  }

  Result<LoadedSave, SaveRefusal> read() {
    const Dice dice = read_dice(part("dice"));
    first_ = first_values(world_, {dice.random, {}});
    state_ = first_;
    state_.dice = dice;
    loaded_.story_was_edited = text(part("source")) != save_parts::fingerprint(world_);
    loaded_.moves = std::clamp(integer(part("moves")), 0, max_moves);
    read_whereabouts();
    read_variables(part("variables"), VarRole::declared);
    read_variables(part("system"), VarRole::system);
    read_texts(part("texts"));
    read_items(part("items"));
    read_visited(part("visited"));
    read_counters(part("once"), VarRole::once);
    read_counters(part("cycle"), VarRole::cycle);
    read_explored(part("explored"));
    if (!damaged_part().empty()) return SaveRefusal{SaveRefusal::Kind::damaged, damaged_part()};
    return std::move(loaded_);
  }

 private:
  void notice(SaveNotice::Kind kind, std::string_view name) {
    if (noticed_.emplace(name).second) loaded_.notices.push_back({kind, printable(name)});
  }
  void gone(std::string_view name) { notice(SaveNotice::Kind::gone, name); }
  void changed(std::string_view name) { notice(SaveNotice::Kind::changed, name); }

  // Without a value, or with one that the story has ruled out, the variable keeps its first.
  void assign(VarId id, std::optional<Value> value, std::string_view name) {
    const Variable& variable = world_.variables[id];
    const bool fits = value && *value >= variable.low && *value <= variable.high;
    if (!fits) changed(name);
    if (fits || (value && variable.type == VarType::number)) {
      state_.values[id] = std::clamp(*value, variable.low, variable.high);
    }
  }

  Dice read_dice(const Json& json) {
    Dice dice;
    const std::string& digits = text(member(json, "state"));
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, dice.random.state);
    require(parsed.ec == std::errc{} && parsed.ptr == end);
    for (const Json& face : array(member(json, "next"))) dice.fixed.push_back(integer(face));
    std::ranges::reverse(dice.fixed);
    return dice;
  }

  SavedProse read_prose(const Json& json) {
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
  std::optional<Location> read_location(const Json& json, std::string_view whose) {
    if (json.is_string()) {
      const auto* const found = std::ranges::find(save_parts::location_names, text(json));
      if (found == save_parts::location_names.end()) return std::nullopt;
      return static_cast<Location>(found - save_parts::location_names.begin());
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

  void read_whereabouts() {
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
  Location read_here(const Json& json, std::string_view place_name) {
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

  Location here_in(PlaceId place, Location here) {
    const PlaceKind kind = world_.places[place].kind;
    if ((kind != PlaceKind::room && kind != PlaceKind::map) || place_at(world_, here) == place) return here;
    changed(world_.places[place].name);
    return static_cast<Location>(property(world_, Property::landing, number(place)));
  }

  void read_page(const Json& json) {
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

  // Nothing if the variable has become one of another type.
  std::optional<Value> read_value(const Variable& variable, const Json& json) {
    switch (variable.type) {
      case VarType::number: return json.is_number() ? std::optional(integer(json)) : std::nullopt;
      case VarType::truth: return json.is_boolean() ? std::optional<Value>(truth(json)) : std::nullopt;
      case VarType::list: {
        if (!json.is_string()) return std::nullopt;
        const auto found = std::ranges::find(variable.values, fold_name(text(json)), fold_name);
        return static_cast<Value>(found - variable.values.begin());
      }
      case VarType::place: {
        if (json.is_null()) return -1;
        const auto place = json.is_string() ? places_.find(text(json)) : std::nullopt;
        return place ? std::optional(number(*place)) : std::nullopt;
      }
      default: {
        const auto location = read_location(json, variable.name);
        return location ? std::optional(number(*location)) : std::nullopt;
      }
    }
  }

  void read_variables(const Json& json, VarRole role) {
    SavedNames<VarId> variables;
    for (const VarId id : world_.variables.ids()) {
      const Variable& variable = world_.variables[id];
      if (variable.role == role && !save_parts::is_whereabouts(world_, id)) variables.add(variable.name, id);
    }
    for (const auto& [name, value] : object(json)) {
      if (const auto id = variables.find(name)) {
        assign(*id, read_value(world_.variables[*id], value), name);
      } else if (role == VarRole::declared) {
        gone(name);
      }
    }
  }

  void read_texts(const Json& json) {
    for (const auto& [name, value] : object(json)) {
      const auto found = std::ranges::find(world_.text_variables, name, &TextVariable::name);
      if (found == world_.text_variables.end()) {
        gone(name);
      } else if (text(value) != found->first) {
        state_.texts[found - world_.text_variables.begin()] =
            first_characters(printable(text(value)), max_typed_characters);
      }
    }
  }

  void read_items(const Json& json) {
    std::set<ItemId> placed;
    for (const auto& [name, fields] : object(json)) {
      const auto id = items_.find(name);
      if (!id) gone(name);
      for (const auto& [key, value] : object(fields)) {
        const auto* const found = std::ranges::find(save_parts::field_names, key);
        if (!id || found == save_parts::field_names.end()) continue;
        const Item& item = world_.items[*id];
        const auto field = static_cast<Field>(found - save_parts::field_names.begin());
        if (field != Field::location) {
          assign(item.field(field), truth(value), name);
          continue;
        }
        auto location = read_location(value, name);
        if (location == Location::spread && item.spread.empty()) location.reset();
        assign(item.field(field), location ? std::optional(number(*location)) : std::nullopt, name);
        if (where(world_, state_, *id) == location) placed.insert(*id);
      }
    }
    untangle_items(placed);
  }

  // The items of one ring in which each is inside the next, or none.
  std::vector<ItemId> find_ring() const {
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
  void untangle_items(std::set<ItemId>& placed) {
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

  void read_visited(const Json& json) {
    for (const Json& name : array(json)) {
      const auto place = places_.find(text(name));
      if (!place) gone(text(name));
      if (place && save_parts::tracks_visits(world_, world_.places[*place])) {
        state_.values[world_.places[*place].visited] = 1;
      }
    }
  }

  void read_counters(const Json& json, VarRole role) {
    std::map<std::string_view, std::vector<VarId>> by_owner;
    for (const VarId id : world_.variables.ids()) {
      if (world_.variables[id].role == role) by_owner[world_.variables[id].name].push_back(id);
    }
    for (const auto& [owner, saved] : object(json)) read_counters_of(owner, array(saved), by_owner[owner]);
  }

  // Each goes by its text where it can, and only what is left over by its position.
  void read_counters_of(const std::string& owner, const Json::array_t& saved, std::vector<VarId>& free) {
    const auto claim = [&](const Json& counter, auto matches) {
      const auto found = std::ranges::find_if(free, [&](VarId id) { return matches(world_.variables[id]); });
      if (found == free.end()) return false;
      const Variable& variable = world_.variables[*found];
      const Value value = integer(member(counter, "value"));
      if (value >= variable.low && value <= variable.high) state_.values[*found] = value;
      free.erase(found);
      return true;
    };
    std::vector<const Json*> reworded;
    for (const Json& counter : saved) {
      const std::string& words = text(member(counter, "text"));
      if (!claim(counter, [&](const Variable& other) { return other.text == words; }))
        reworded.push_back(&counter);
    }
    for (const Json* counter : reworded) {
      const int ordinal = integer(member(*counter, "ordinal"));
      const bool found = claim(*counter, [&](const Variable& other) { return other.ordinal == ordinal; });
      if (!found && integer(member(*counter, "value")) != 0) changed(owner);
    }
  }

  void read_explored(const Json& json) {
    for (const auto& [name, saved] : object(json)) {
      const Json::array_t& runs = array(saved);
      require(runs.size() % 3 == 0);
      const auto place = places_.find(name);
      if (!place || world_.places[*place].map < 0) continue;
      const Map& map = world_.maps[world_.places[*place].map];
      for (std::size_t run = 0; run + 2 < runs.size(); run += 3) {
        grid::Point at{integer(runs[run]), integer(runs[run + 1])};
        for (int left = integer(runs[run + 2]); left > 0 && map.contains(at); --left, ++at.x) {
          state_.explored[number(map.location_at(at))] = true;
        }
      }
    }
  }

  const World& world_;
  SavedNames<PlaceId> places_;
  SavedNames<ItemId> items_;
  State first_;
  LoadedSave loaded_;
  State& state_ = loaded_.state;
  std::set<std::string, std::less<>> noticed_;
};

}  // namespace

bool looks_like_save(std::string_view bytes) {
  const std::size_t name = bytes.find('"' + std::string(save_format) + '"');
  return name != std::string_view::npos && bytes.find('{') < name &&
         bytes.substr(0, name).find("\"format\"") != std::string_view::npos;
}

Result<LoadedSave, SaveRefusal> read_save(const World& world, std::string_view bytes,
                                          std::optional<std::string_view> former_id) {
  using enum SaveRefusal::Kind;
  const auto text = decode_text(bytes);
  const Json root = Json::parse(text ? trim(*text) : "", nullptr, false);
  if (root.is_discarded()) {
    return looks_like_save(bytes) ? SaveRefusal{damaged, "JSON"} : SaveRefusal{not_a_save, ""};
  }
  if (Fields::member(root, "format") != save_format) return SaveRefusal{not_a_save, ""};
  Fields fields(root);
  const int version = fields.integer(fields.part("version"));
  if (version > save_version) return SaveRefusal{newer, std::to_string(version)};
  fields.require(version >= 1);
  const std::string& id = fields.text(fields.part("id"));
  if (!fields.damaged_part().empty()) return SaveRefusal{damaged, fields.damaged_part()};
  if (id != world.id && id != former_id) return SaveRefusal{other_story, printable(id)};
  return SaveReader(world, root).read();
}

}  // namespace faden
