#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "world/world.hpp"

namespace faden {

struct Dice {
  Random random;
  std::vector<int> fixed;  // the faces that come next, the first one last
  bool operator==(const Dice&) const = default;
};

// All that changes in play.
struct State {
  Table<VarId, Value> values;      // facts and memory; see `Variable::is_fact`
  std::vector<std::string> texts;  // as `World::text_variables`
  std::vector<bool> explored;      // the tiles that the player has seen, by Location; empty without maps
  Dice dice;
  bool operator==(const State&) const = default;
};

// The state before `World::opening` runs.
State blank_state(const World& world);

inline PlaceId place_of(const World& world, const State& state) {
  return PlaceId{state.values[world.player.place]};
}
inline Location here_of(const World& world, const State& state) {
  return Location{state.values[world.player.here]};
}

// The open page, or else the place.
inline PlaceId shown_place(const World& world, const State& state) {
  const Value page = state.values[world.player.page];
  return page == no_page ? place_of(world, state) : PlaceId{page};
}

inline std::optional<Outcome> outcome_of(const World& world, const State& state) {
  const Place& place = world.places[place_of(world, state)];
  return place.kind == PlaceKind::ending ? std::optional(place.outcome) : std::nullopt;
}

inline Location where(const World& world, const State& state, ItemId item) {
  return Location{state.values[world.items[item].field(Field::location)]};
}
inline bool item_is(const World& world, const State& state, ItemId item, Field flag) {
  return state.values[world.items[item].field(flag)] != 0;
}

}  // namespace faden
