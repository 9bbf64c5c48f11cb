#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "faden/grid.hpp"

namespace faden::grid {

inline std::ostream& operator<<(std::ostream& out, Point p) { return out << p.x << ',' << p.y; }

inline std::vector<Point> all_fields(const Grid& grid) {
  std::vector<Point> fields;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) fields.push_back({x, y});
  }
  return fields;
}

inline Grid drawn(const std::vector<std::string>& rows) {
  Grid walls(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (const Point p : all_fields(walls)) walls.set(p, rows[p.y][p.x] == '#');
  return walls;
}

// Of any size up to the given one, and from empty to nearly half full.
inline Grid scattered_walls(Random& random, int width, int height) {
  const Point size{random.between(1, width), random.between(1, height)};
  const int percent = random.below(7) * random.below(8);
  Grid walls(size.x, size.y);
  for (const Point p : all_fields(walls)) walls.set(p, random.below(100) < percent);
  return walls;
}

inline Point any_field(const Grid& grid, Random& random) {
  return {random.below(grid.width()), random.below(grid.height())};
}

}  // namespace faden::grid
