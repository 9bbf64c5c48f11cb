#include "grid/steps.hpp"

#include <queue>

namespace faden::grid {

Distances::Distances(const Grid& walls, Point from)
    : width_(walls.width()),
      height_(walls.height()),
      steps_(static_cast<std::size_t>(width_) * height_, unreached) {
  std::queue<Point> front;
  const auto reach = [&](Point p, int steps) {
    if (walls.at(p) || to(p) != unreached) return;
    steps_[p.y * width_ + p.x] = steps;
    front.push(p);
  };
  for (reach(from, 0); !front.empty(); front.pop()) {
    const Point at = front.front();
    for (const Point step : four_steps) reach(at + step, to(at) + 1);
  }
}

int Distances::to(Point p) const {
  return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_ ? steps_[p.y * width_ + p.x] : unreached;
}

}  // namespace faden::grid
