#pragma once

#include <functional>
#include <vector>

#include "faden/grid.hpp"

namespace faden::games {

// A shortest way to the nearest field that is wanted, with both ends. Empty if none can be reached.
// `from` itself may be blocked, as it is by whoever stands there.
std::vector<grid::Point> route_to_nearest(grid::Grid blocked, grid::Point from,
                                          const std::function<bool(grid::Point)>& is_wanted);

// Every field, in reading order.
std::vector<grid::Point> all_fields(const grid::Grid& grid);

}  // namespace faden::games
