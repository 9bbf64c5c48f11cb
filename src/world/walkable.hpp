#pragma once

#include <algorithm>

#include "world/world.hpp"

namespace faden {

// A room or a map: where the player stands and types commands.
constexpr bool is_walkable(PlaceKind kind) { return kind == PlaceKind::room || kind == PlaceKind::map; }

inline bool has_walkable_place(const World& world) {
  return std::ranges::any_of(world.places, is_walkable, &Place::kind);
}

}  // namespace faden
