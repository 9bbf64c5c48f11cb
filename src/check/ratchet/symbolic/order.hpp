#pragma once

#include <vector>

#include "world/world.hpp"

namespace faden::check::ratchet::symbolic {

// The order of a playthrough, guessed from the code. A wrong guess makes the search slow, but not wrong.
struct PlayOrder {
  // The levels from the top: counters, then the rest from the last that play meets to the first. What one
  // puzzle touches stands together, and what lies behind the player is a tail that all later states share.
  std::vector<VarId> variables;
  // A place comes after those that lead to it, except along cycles.
  Table<PlaceId, int> ranks;
};

PlayOrder play_order(const World& world);

}  // namespace faden::check::ratchet::symbolic
