#pragma once

#include "faden/grid.hpp"

namespace faden::grid {

// The field of view at any radius, in time that grows with what is seen. It sets the fields of `seen`, whose
// top left corner lies on the map's field `corner`. It agrees exactly with the line test.
void sweep_sight(const Grid& walls, Point from, int radius, Point corner, Grid& seen);

}  // namespace faden::grid
