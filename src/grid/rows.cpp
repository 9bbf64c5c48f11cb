#include "grid/rows.hpp"

namespace faden::grid {

std::vector<std::string> to_rows(const Grid& walls) {
  std::vector<std::string> rows(walls.height(), std::string(walls.width(), '.'));
  for (int y = 0; y < walls.height(); ++y) {
    for (int x = 0; x < walls.width(); ++x) rows[y][x] = walls.at({x, y}) ? '#' : '.';
  }
  return rows;
}

}  // namespace faden::grid
