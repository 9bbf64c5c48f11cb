#include <fmt/core.h>

#include "base/text.hpp"
#include "shell/author_tools.hpp"

// What `@state` and `@why` tell.
namespace faden::author {
namespace {

std::string value_name(const World& world, const Variable& variable, Value value) {
  switch (variable.type) {
    case VarType::truth: return value != 0 ? "true" : "false";
    case VarType::list: return variable.values[value];
    case VarType::place: return world.places[PlaceId{value}].name;
    default: return std::to_string(value);
  }
}

std::string location_name(const World& world, Location location) {
  constexpr std::array<std::string_view, 4> fixed{"nowhere", "carried", "worn", "in several rooms"};
  if (location < Location::first_item) return std::string(fixed[number(location)]);
  if (const ItemId holder = holder_at(world, location); holder != Noun::none)
    return "in " + world.items[holder].name;
  std::string name = "in " + world.places[*place_at(world, location)].name;
  if (const Map* map = map_at(world, location)) {
    name += fmt::format(" at {},{}", map->point_of(location).x, map->point_of(location).y);
  }
  return name;
}

std::string cite(const World& world, SiteId site) {
  const Error at = error_at(world.files, world.sites[site].pos, "");
  return fmt::format("{}:{}: {}", at.file, at.line, trim(at.source_line));
}

}  // namespace

std::string describe_state(const World& world, const State& state) {
  const Place& place = world.places[place_of(world, state)];
  std::string text =
      "player " + (place.map >= 0 ? location_name(world, here_of(world, state)) : "in " + place.name);
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (variable.role != VarRole::declared) continue;
    text += fmt::format("\n{} = {}", variable.name, value_name(world, variable, state.values[id]));
  }
  for (std::size_t index = 0; index < state.texts.size(); ++index) {
    text += fmt::format("\n{} = \"{}\"", world.text_variables[index].name, state.texts[index]);
  }
  for (const ItemId item : world.items.ids()) {
    text += fmt::format("\n{} {}", world.items[item].name, location_name(world, where(world, state, item)));
    for (const auto& [flag, field] : item_flags) {
      if (item_is(world, state, item, field)) text += fmt::format(", {}", flag);
    }
  }
  return text;
}

std::string explain_move(const World& world, const Events& events) {
  if (events.empty()) return "There is no move to explain.";
  std::vector<std::string> lines;
  bool tried_a_rule = false;
  for (const Event& event : events) {
    if (const auto* missed = std::get_if<event::Missed>(&event)) {
      const Site& site = world.sites[missed->site];
      lines.push_back(fmt::format("{}\n  did not fit: it needs {}", cite(world, missed->site),
                                  site.requirements[missed->requirement]));
      tried_a_rule = tried_a_rule || site.kind == SiteKind::rule;
    } else if (const auto* ran = std::get_if<event::Ran>(&event)) {
      const SiteKind kind = world.sites[ran->site].kind;
      if (kind == SiteKind::jump || world.sites[ran->site].pos.line == 0) continue;
      lines.push_back(cite(world, ran->site) + (kind == SiteKind::place ? "\n  was entered" : "\n  ran"));
      tried_a_rule = tried_a_rule || kind == SiteKind::rule || kind == SiteKind::choice;
    }
  }
  if (!tried_a_rule) lines.insert(lines.begin(), "No rule is written for that move.");
  return join(lines, "\n");
}

}  // namespace faden::author
