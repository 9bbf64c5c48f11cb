#pragma once

#include <vector>

#include "world/world.hpp"

namespace faden::odds {

// For each place, the variables that play from its prompt on may read before it writes them. States that
// differ only in the others have the same odds: a flag of chapter one, or the strength of a beaten foe.
Table<PlaceId, Table<VarId, bool>> live_variables(const World& world);

}  // namespace faden::odds
