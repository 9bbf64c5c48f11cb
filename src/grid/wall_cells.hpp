#pragma once

#include <cstdint>
#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// A maze as cells with thin walls. It is half as wide and as high as the same maze in blocks.
struct WallCells {
  enum Side : std::uint8_t { top = 1, bottom = 2, left = 4, right = 8 };

  int columns = 0;
  int rows = 0;
  std::vector<std::uint8_t> sides;  // each cell's walls, row by row

  bool operator==(const WallCells&) const = default;
};

// Takes a maze whose cells lie on odd coordinates, as in all that `make_maze` gives. A thicker border
// becomes a thin one, which is open where a way leads straight through.
WallCells to_wall_cells(const Grid& walls);

}  // namespace faden::grid
