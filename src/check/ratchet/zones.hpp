#pragma once

#include <vector>

#include "check/ratchet/atlas.hpp"

namespace faden::check::ratchet {

// Spots with light, joined both ways by moves that always work and change nothing. Each spot is in one zone.
using Zone = std::vector<int>;  // vertices
std::vector<Zone> find_zones(const Atlas& atlas);

// The states in which the player can walk all over a zone while the turns change only the `drift`.
struct Calm {
  Set states;
  Rewrite drift;  // forgets those levels
};
// The `steady` levels, which are sorted, do not drift.
Calm calm_of(Atlas& atlas, const Zone& zone, const std::vector<int>& steady);

}  // namespace faden::check::ratchet
