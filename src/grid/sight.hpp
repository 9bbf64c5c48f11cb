#pragma once

#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// What is seen, and the walls next to floor that is seen, so that a corridor is drawn with its sides.
// This is for drawing only: no rule may use it, as it is not symmetric.
std::vector<Point> fields_to_draw(const Grid& walls, const FieldOfView& view);

}  // namespace faden::grid
