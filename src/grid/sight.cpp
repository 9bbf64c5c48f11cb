#include "grid/sight.hpp"

#include <algorithm>
#include <cstdlib>

#include "grid/line.hpp"
#include "grid/sight_sweep.hpp"
#include "grid/sight_table.hpp"

namespace faden::grid {

bool can_see(const Grid& walls, Point from, Point to) {
  return walls.contains(from) && walls.contains(to) &&
         line_is_clear(from, to, [&](Point p) { return walls.at(p); });
}

FieldOfView::FieldOfView(const Grid& walls, Point from, int radius) : from_(from) {
  if (radius < 0 || !walls.contains(from)) {
    near_ = {};
    return;
  }
  first_ = from - Point{std::min(radius, from.x), std::min(radius, from.y)};
  last_ = from +
          Point{std::min(radius, walls.width() - 1 - from.x), std::min(radius, walls.height() - 1 - from.y)};
  if (radius <= table_radius) {
    look_up_sight(walls, from, radius, best_instructions(), near_);
  } else {
    near_ = {};
    sweep_sight(walls, from, radius, first_, far_.emplace(last_.x - first_.x + 1, last_.y - first_.y + 1));
  }
}

bool FieldOfView::contains(Point p) const {
  if (p.x < first_.x || p.y < first_.y || p.x > last_.x || p.y > last_.y) return false;
  if (far_) return far_->at(p - first_);
  const Point offset = p - from_;
  return (near_[quadrant_of(offset)][std::abs(offset.y)] >> std::abs(offset.x) & 1) != 0;
}

std::vector<Point> FieldOfView::points() const {
  std::vector<Point> seen;
  for (int y = first_.y; y <= last_.y; ++y) {
    for (int x = first_.x; x <= last_.x; ++x) {
      if (contains({x, y})) seen.push_back({x, y});
    }
  }
  return seen;
}

std::vector<Point> fields_to_draw(const Grid& walls, const FieldOfView& view) {
  std::vector<Point> fields = view.points();
  std::vector<Point> sides;
  for (const Point floor : fields) {
    if (walls.at(floor)) continue;
    for (int i = 0; i < 9; ++i) {
      const Point p = floor + Point{i % 3 - 1, i / 3 - 1};
      if (walls.contains(p) && walls.at(p) && !view.contains(p)) sides.push_back(p);
    }
  }
  std::ranges::sort(sides);
  fields.insert(fields.end(), sides.begin(), std::ranges::unique(sides).begin());
  return fields;
}

}  // namespace faden::grid
