#include "cli/map_drawing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "grid/rows.hpp"

namespace faden::cli {

MapDrawing::MapDrawing(const grid::Grid& walls) : width_(walls.width()), rows_(grid::to_rows(walls)) {}

MapDrawing::MapDrawing(int width, int height, Glyph glyph)
    : width_(width), rows_(height, std::string(width, static_cast<char>(glyph))) {}

void MapDrawing::mark(const std::vector<grid::Point>& points, Glyph glyph) {
  for (const grid::Point p : points) mark(p, glyph);
}

std::string MapDrawing::text() const { return join(rows_, "\n") + "\n"; }

std::string MapDrawing::text_around(const std::vector<grid::Point>& points) const {
  constexpr int largest_shown_whole = 200;
  constexpr int margin = 2;
  if (std::max(width(), height()) <= largest_shown_whole || points.empty()) return text();
  const auto [leftmost, rightmost] = std::ranges::minmax(points, {}, &grid::Point::x);
  const auto [highest, lowest] = std::ranges::minmax(points, {}, &grid::Point::y);
  const grid::Point first{std::max(leftmost.x - margin, 0), std::max(highest.y - margin, 0)};
  const grid::Point last{std::min(rightmost.x + margin, width() - 1),
                         std::min(lowest.y + margin, height() - 1)};
  std::string part;
  for (int y = first.y; y <= last.y; ++y) part += rows_[y].substr(first.x, last.x - first.x + 1) + "\n";
  return part + fmt::format("The part from {},{} to {},{} is shown.\n", first.x, first.y, last.x, last.y);
}

}  // namespace faden::cli
