#pragma once

#include "world/world.hpp"

namespace faden {

// What may hold between two tiles of one map. It never changes in play.
enum class TileRelation : int {
  within_a_step,  // they are the same, or side by side
  in_sight,       // with all doors open
  first_behind,   // see `behind`
};

// The line between the two passes a tile of this kind, an index into `World::tile_kinds`.
inline TileRelation behind(int tile_kind) {
  return TileRelation{number(TileRelation::first_behind) + tile_kind};
}

// False unless both are tiles of one map.
bool are_related(const World& world, TileRelation relation, Location from, Location to);

}  // namespace faden
