#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "faden/grid.hpp"

namespace faden::grid {

// Reads many fields of a grid's row in one load.
class PackedRows {
 public:
  static constexpr int fields_at_once = 56;
  static constexpr int rim_rows = Grid::rim_rows;

  // Bit i is the field (p.x + i, p.y), for i < fields_at_once. The point may lie in the rim of set fields:
  // `fields_at_once` to the left of the grid, one to its right, and `rim_rows` above or below.
  static std::uint64_t from(const Grid& grid, Point p) {
    static_assert(std::endian::native == std::endian::little && fields_at_once <= Grid::rim_columns);
    const std::size_t bit = grid.bit(p);
    std::uint64_t word = 0;
    std::memcpy(&word, grid.bytes_.data() + bit / 8, sizeof word);
    return word >> (bit % 8);
  }

  static void prefetch(const Grid& grid, Point p) {
    __builtin_prefetch(grid.bytes_.data() + grid.bit(p) / 8);
  }
};

}  // namespace faden::grid
