#pragma once

#include <array>
#include <optional>

#include "base/random.hpp"
#include "faden/grid.hpp"
#include "grid/steps.hpp"

namespace faden::grid {

// Every maze has its cells on odd coordinates and posts on even ones, so that no way is wider than one
// field. Between two cells lies a wall or a passage. An even size leaves a thicker border.
constexpr int cells_across(int fields) { return (fields - 1) / 2; }
constexpr Point field_of(Point cell) { return {2 * cell.x + 1, 2 * cell.y + 1}; }

// A grid of blocks, addressed by cells.
class Lattice {
 public:
  explicit Lattice(Grid& walls)
      : walls_(walls), columns_(cells_across(walls.width())), rows_(cells_across(walls.height())) {}

  int columns() const { return columns_; }
  int rows() const { return rows_; }
  int count() const { return columns_ * rows_; }
  int index(Point cell) const { return cell.y * columns_ + cell.x; }
  Point cell(int index) const { return {index % columns_, index / columns_}; }
  bool contains(Point cell) const {
    return cell.x >= 0 && cell.y >= 0 && cell.x < columns_ && cell.y < rows_;
  }

  bool is_open(Point cell) const { return !walls_.at(field_of(cell)); }
  bool has_passage(Point cell, Point step) const { return !walls_.at(field_of(cell) + step); }

  void open(Point cell) { walls_.set(field_of(cell), false); }
  // Opens both cells, and the wall between them.
  void join(Point cell, Point step) {
    open(cell);
    open(cell + step);
    walls_.set(field_of(cell) + step, false);
  }

  // One of the steps to a neighbouring cell for which `fits(step)` holds, if there is any.
  template <class Fits>
  std::optional<Point> random_step(Point cell, Random& random, const Fits& fits) const {
    std::array<Point, 4> fitting;
    int found = 0;
    for (const Point step : four_steps) {
      if (contains(cell + step) && fits(step)) fitting[found++] = step;
    }
    return found == 0 ? std::nullopt : std::optional(fitting[random.below(found)]);
  }

 private:
  Grid& walls_;
  int columns_;
  int rows_;
};

}  // namespace faden::grid
