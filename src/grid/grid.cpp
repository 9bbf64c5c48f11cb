#include "faden/grid.hpp"

#include <algorithm>

namespace faden::grid {

Grid::Grid(int width, int height, bool value)
    : width_(std::max(width, 0)),
      height_(std::max(height, 0)),
      row_bytes_((static_cast<std::size_t>(width_) + 7 + rim_columns) / 8),  // neighbouring rows share a rim
      bytes_(row_bytes_ * (static_cast<std::size_t>(height_) + rim_rows + rim_rows + 1), 0xff) {
  if (value) return;
  for (int y = 0; y < height_; ++y) {
    std::uint8_t* row = &bytes_[bit({0, y}) / 8];
    std::fill_n(row, width_ / 8, 0);
    row[width_ / 8] = static_cast<std::uint8_t>(0xffU << (width_ % 8));
  }
}

}  // namespace faden::grid
