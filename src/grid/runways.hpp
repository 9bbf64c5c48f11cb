#pragma once

#include <bit>
#include <cstdint>

#include "faden/grid.hpp"
#include "grid/packed_rows.hpp"

namespace faden::grid {

// Runs straight ahead over a map, 55 fields at a time. It keeps the map turned four ways, so that every
// run reads along a row and to the right.
class Runways {
 public:
  struct Run {
    int length;  // in steps
    bool turns;  // It ends just past a wall at its side. Otherwise it ends in front of a wall.
  };

  explicit Runways(const Grid& walls)
      : east_(walls),
        west_(walls.width(), walls.height()),
        south_(walls.height(), walls.width()),
        north_(walls.height(), walls.width()) {
    for (int y = 0; y < walls.height(); ++y) {
      for (int x = 0; x < walls.width(); ++x) {
        if (!walls.at({x, y})) continue;
        west_.set({walls.width() - 1 - x, y});
        south_.set({y, x});
        north_.set({walls.height() - 1 - y, x});
      }
    }
  }

  const Grid& walls() const { return east_; }

  // For a field of the map or next to it.
  bool is_free(Point p) const { return (PackedRows::from(east_, p) & 1U) == 0; }

  Run run(Point from, Point step) const {
    if (step.x > 0) return run_right(east_, from);
    if (step.x < 0) return run_right(west_, {west_.width() - 1 - from.x, from.y});
    if (step.y > 0) return run_right(south_, {from.y, from.x});
    return run_right(north_, {north_.width() - 1 - from.y, from.x});
  }

 private:
  static Run run_right(const Grid& walls, Point from) {
    constexpr int stride = PackedRows::fields_at_once - 1;
    for (int x = from.x;; x += stride) {
      const std::uint64_t above = PackedRows::from(walls, {x, from.y - 1});
      const std::uint64_t below = PackedRows::from(walls, {x, from.y + 1});
      // Bit i stands for the field i + 1 steps ahead.
      const std::uint64_t blocked = PackedRows::from(walls, {x, from.y}) >> 1U;
      const std::uint64_t corners = (above & ~above >> 1U) | (below & ~below >> 1U);
      const int first = std::countr_zero(blocked | corners);
      if (first >= stride) continue;
      const bool turns = (blocked >> first & 1U) == 0;
      return {x - from.x + first + (turns ? 1 : 0), turns};
    }
  }

  Grid east_;
  Grid west_;
  Grid south_;
  Grid north_;
};

}  // namespace faden::grid
