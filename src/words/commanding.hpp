#pragma once

#include <algorithm>

#include "engine/action.hpp"

namespace faden {

// Whether the player can give commands. While play has stopped at choices within a block, a room is read as a
// passage is.
inline bool takes_commands(const World& world, const State& state) {
  return takes_verbs(world, state) &&
         std::ranges::all_of(world.menus, [&](VarId menu) { return state.values[menu] == 0; });
}

}  // namespace faden
