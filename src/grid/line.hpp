#pragma once

#include <cstdint>
#include <cstdlib>

#include "faden/grid.hpp"

namespace faden::grid {

constexpr bool in_range(Point from, Point to, int radius) {
  const std::int64_t dx = to.x - from.x;
  const std::int64_t dy = to.y - from.y;
  return radius >= 0 && dx * dx + dy * dy <= std::int64_t{radius} * radius;
}

// Asks `opaque(Point)` of each tile on the line between two centres, nearest first, until one is.
// With the target at (dx, dy), those are the tiles (x, y) of the bounding box, other than the ends, with
// 2·|dx·y − dy·x| < |dx| + |dy|. In integers a line that grazes a corner is the same in both directions.
template <class IsOpaque>
bool line_is_clear(Point from, Point to, IsOpaque&& opaque) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  const Point step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  int lead = dx - dy;  // positive if the line leaves this tile sideways, and 0 if through its corner
  for (Point at = from; at != to;) {
    const bool sideways = lead >= 0;
    const bool upright = lead <= 0;
    if (sideways) {
      at.x += step.x;
      lead -= 2 * dy;
    }
    if (upright) {
      at.y += step.y;
      lead += 2 * dx;
    }
    if (at != to && opaque(at)) return false;
  }
  return true;
}

}  // namespace faden::grid
