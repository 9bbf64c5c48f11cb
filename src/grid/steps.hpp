#pragma once

#include <array>
#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// East, south, north, west. Mazes depend on this order.
inline constexpr std::array<Point, 4> four_steps{{{1, 0}, {0, 1}, {0, -1}, {-1, 0}}};

// The number of straight steps from one field to every other.
class Distances {
 public:
  static constexpr int unreached = -1;

  Distances(const Grid& walls, Point from);
  // Walls and what lies off the map are unreached.
  int to(Point p) const;

 private:
  int width_;
  int height_;
  std::vector<int> steps_;
};

}  // namespace faden::grid
