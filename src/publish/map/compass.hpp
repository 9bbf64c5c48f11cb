#pragma once

#include <map>
#include <vector>

#include "faden/grid.hpp"
#include "world/world.hpp"

namespace faden::publish {

// With x to the east and y to the south. Up, down, inside and outside have no step.
grid::Point step_of(Direction direction);

// Whether an offset on the map points in the direction of this step.
bool points_like(grid::Point offset, grid::Point step);

struct Bearing {
  PlaceId from{};
  PlaceId to{};
  grid::Point step{};
  bool is_firm = false;  // the way back agrees
};
using Cells = std::map<PlaceId, grid::Point>;

// Gives a cell of its own to each room that the bearings join to `first`. Ways are stretched to keep their
// directions; a bearing that contradicts those before it is passed over, and firm ones come first.
Cells arrange_by_compass(PlaceId first, const Table<PlaceId, std::vector<Bearing>>& bearings);

}  // namespace faden::publish
