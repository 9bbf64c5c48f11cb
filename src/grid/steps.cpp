#include "grid/steps.hpp"

namespace faden::grid {

Distances::Distances(const Grid& walls, Point from)
    : width_(walls.width()),
      height_(walls.height()),
      steps_(static_cast<std::size_t>(width_) * height_, unreached) {
  flood(walls, {from}, [&](Point p, int steps) {
    steps_[p.y * width_ + p.x] = steps;
    return true;
  });
}

int Distances::to(Point p) const {
  return p.x >= 0 && p.y >= 0 && p.x < width_ && p.y < height_ ? steps_[p.y * width_ + p.x] : unreached;
}

}  // namespace faden::grid
