#include <nlohmann/json.hpp>
#include <set>

#include "engine/save.hpp"
#include "engine/save_parts.hpp"

namespace faden {
namespace {

using save_parts::Json;

Json location_json(const World& world, Location location) {
  if (location < Location::first_item) return save_parts::location_names[number(location)];
  if (const ItemId holder = holder_at(world, location); holder != Noun::none) {
    return {{"item", world.items[holder].name}};
  }
  Json json{{"place", world.places[*place_at(world, location)].name}};
  if (const Map* map = map_at(world, location)) {
    const grid::Point at = map->point_of(location);
    json.update({{"x", at.x}, {"y", at.y}, {"glyph", tile_kind_at(world, *map, at).glyph}});
  }
  return json;
}

Json value_json(const World& world, const State& state, VarId id) {
  const Variable& variable = world.variables[id];
  const Value value = state.values[id];
  switch (variable.type) {
    case VarType::truth: return value != 0;
    case VarType::list: return variable.values[value];
    case VarType::place: return value < 0 ? Json() : Json(world.places[PlaceId{value}].name);
    case VarType::location: return location_json(world, Location{value});
    default: return value;
  }
}

Json variables_json(const World& world, const State& state, VarRole role) {
  Json json = Json::object();
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role == role && save_parts::can_change(variable) && !save_parts::is_whereabouts(world, id)) {
      json[variable.name] = value_json(world, state, id);
    }
  }
  return json;
}

Json items_json(const World& world, const State& state) {
  Json json = Json::object();
  for (const Item& item : world.items) {
    for (const Field field : IdRange<Field>{number(Field::count)}) {
      if (!save_parts::can_change(world.variables[item.field(field)])) continue;
      const Value value = state.values[item.field(field)];
      json[item.name][save_parts::field_names[number(field)]] =
          field == Field::location ? location_json(world, Location{value}) : Json(value != 0);
    }
  }
  return json;
}

Json visited_json(const World& world, const State& state) {
  Json json = Json::array();
  for (const Place& place : world.places) {
    if (save_parts::tracks_visits(world, place) && state.values[place.visited] != 0)
      json.push_back(place.name);
  }
  return json;
}

// An owner's untouched counters are kept too: one that is known by its text is then not mistaken for its
// neighbour's new wording.
Json counters_json(const World& world, const State& state, VarRole role) {
  std::set<std::string_view> touched;
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role == role && state.values[id] != variable.first) touched.insert(variable.name);
  }
  Json json = Json::object();
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role != role || !touched.contains(variable.name)) continue;
    json[variable.name].push_back({{"text", variable.text},
                                   {"deed", variable.deed},
                                   {"ordinal", variable.ordinal},
                                   {"value", state.values[id]}});
  }
  return json;
}

Json texts_json(const World& world, const State& state) {
  Json json = Json::object();
  for (std::size_t index = 0; index < state.texts.size(); ++index) {
    json[world.text_variables[index].name] = state.texts[index];
  }
  return json;
}

// What still is as the story began, so that a later edit of the beginning can be told from play.
Json untouched_json(const World& world, const State& state) {
  const State first = save_parts::untouched_state(world);
  const auto is_untouched = [&](VarId id) {
    return save_parts::can_change(world.variables[id]) && state.values[id] == first.values[id];
  };
  Json json = Json::object();
  for (const VarId id : world.variables.ids()) {
    if (world.variables[id].role == VarRole::declared && is_untouched(id))
      json["variables"].push_back(world.variables[id].name);
  }
  for (std::size_t index = 0; index < state.texts.size(); ++index) {
    if (state.texts[index] == first.texts[index])
      json["variables"].push_back(world.text_variables[index].name);
  }
  for (const Item& item : world.items) {
    for (const Field field : IdRange<Field>{number(Field::count)}) {
      if (is_untouched(item.field(field))) json[save_parts::field_names[number(field)]].push_back(item.name);
    }
  }
  return json;
}

Json offers_json(const World& world, const State& state) {
  Json json = Json::array();
  for (const auto& [flag, text] : save_parts::flagged_choices(world, state))
    json.push_back({{"text", text}, {"value", state.values[flag] != 0}});
  return json;
}

Json sample_json(const World& world) {
  constexpr std::size_t sample_size = 32;
  std::vector<std::uint32_t> hashes = save_parts::prose_hashes(world);
  hashes.resize(std::min(hashes.size(), sample_size));
  return hashes;
}

// x, y and length of each run of tiles in a row, one after the other.
Json explored_json(const World& world, const State& state) {
  Json json = Json::object();
  for (const Map& map : world.maps) {
    const auto explored = [&](int x, int y) {
      return x < map.width && state.explored[number(map.location_at({x, y}))];
    };
    std::vector<int> runs;
    for (int y = 0; y < map.height; ++y) {
      for (int x = 0; x < map.width; ++x) {
        const int first = x;
        while (explored(x, y)) ++x;
        if (x > first) runs.insert(runs.end(), {first, y, x - first});
      }
    }
    if (!runs.empty()) json[world.places[map.place].name] = runs;
  }
  return json;
}

Json prose_json(const SavedProse& prose) {
  Json json = Json::array();
  for (const auto& paragraph : prose) {
    Json& runs = json.emplace_back(Json::array());
    for (const event::Printed& run : paragraph) {
      Json& written = runs.emplace_back(Json{{"words", run.words}});
      if (run.style.emphasis) written["emphasis"] = true;
      if (run.style.strong) written["strong"] = true;
    }
  }
  return json;
}

Json place_json(const Place& place, const SavedProse& prose) {
  return {{"name", place.name}, {"kind", name_of(place.kind)}, {"prose", prose_json(prose)}};
}

}  // namespace

std::string write_save(const World& world, const Save& save) {
  const State& state = save.state;
  const Value page = state.values[world.player.page];
  const std::vector<int> faces(state.dice.fixed.rbegin(), state.dice.fixed.rend());
  std::vector<std::pair<std::string_view, Json>> parts{
      {"format", save_format},
      {"version", save_version},
      {"id", world.id},
      {"source", save_parts::fingerprint(world)},
      {"moves", save.moves},
      // A string, since JavaScript's numbers hold only 53 bits.
      {"dice", {{"state", std::to_string(state.dice.random.state)}, {"next", faces}}},
      {"place", place_json(world.places[place_of(world, state)], save.passage_prose)},
      {"page", page == no_page ? Json() : place_json(world.places[PlaceId{page}], save.page_prose)},
      {"here", location_json(world, here_of(world, state))},
      {"variables", variables_json(world, state, VarRole::declared)},
      {"system", variables_json(world, state, VarRole::system)},
      {"texts", texts_json(world, state)},
      {"items", items_json(world, state)},
      {"visited", visited_json(world, state)},
      {"once", counters_json(world, state, VarRole::once)},
      {"cycle", counters_json(world, state, VarRole::cycle)},
      {"explored", explored_json(world, state)},
      {"untouched", untouched_json(world, state)},
      {"offers", offers_json(world, state)},
      {"offer_flags", world.offer_flags},
  };
  if (world.home) {
    parts.emplace_back("home", save_parts::home_hash(world));
    parts.emplace_back("sample", sample_json(world));
  }
  // One part a line, with the format first, so that even a save that was cut short says what it is.
  std::string text;
  for (const auto& [key, json] : parts) {
    text.append(text.empty() ? "{\n\"" : ",\n\"").append(key).append("\": ");
    text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "\n}\n";
}

}  // namespace faden
