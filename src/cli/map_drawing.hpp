#pragma once

#include <string>
#include <vector>

#include "faden/grid.hpp"

namespace faden::cli {

// What a field shows, by its character in a text.
enum class Glyph : char {
  floor = '.',
  wall = '#',
  way = '*',
  thread = '+',
  stone = 'o',
  unseen = ' ',
  start = '@',
  target = '>',
  blocker = 'X',
};

// A map with marks on it.
class MapDrawing {
 public:
  explicit MapDrawing(const grid::Grid& walls);
  MapDrawing(int width, int height, Glyph glyph);

  int width() const { return width_; }
  int height() const { return static_cast<int>(rows_.size()); }
  Glyph at(grid::Point p) const { return static_cast<Glyph>(rows_[p.y][p.x]); }
  void mark(grid::Point p, Glyph glyph) { rows_[p.y][p.x] = static_cast<char>(glyph); }
  void mark(const std::vector<grid::Point>& points, Glyph glyph);

  std::string text() const;
  // Of a map that is too large for a terminal, only the part around these fields, and a line that says which.
  std::string text_around(const std::vector<grid::Point>& points) const;

 private:
  int width_;
  std::vector<std::string> rows_;
};

}  // namespace faden::cli
