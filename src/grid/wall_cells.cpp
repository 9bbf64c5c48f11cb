#include "grid/wall_cells.hpp"

#include <utility>

#include "grid/lattice.hpp"

namespace faden::grid {
namespace {

constexpr std::array<std::pair<WallCells::Side, Point>, 4> cell_sides{
    {{WallCells::top, north}, {WallCells::bottom, south}, {WallCells::left, west}, {WallCells::right, east}}};

}  // namespace

WallCells to_wall_cells(const Grid& walls) {
  WallCells cells{cells_across(walls.width()), cells_across(walls.height())};
  for (int y = 0; y < cells.rows; ++y) {
    for (int x = 0; x < cells.columns; ++x) {
      std::uint8_t sides = 0;
      for (const auto& [side, step] : cell_sides) {
        const Point next = field_of({x, y}) + step;
        const Point beyond = next + step;
        if (walls.at(next) || (walls.contains(beyond) && walls.at(beyond))) sides |= side;
      }
      cells.sides.push_back(sides);
    }
  }
  return cells;
}

}  // namespace faden::grid
