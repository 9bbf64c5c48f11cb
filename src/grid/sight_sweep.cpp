#include "grid/sight_sweep.hpp"

#include <cstdint>
#include <vector>

#include "grid/line.hpp"

// In a quadrant, give the line to (dx, dy) the direction t = dy / (dx + dy). The rule for the tile (x, y) on
// the diagonal d = x + y then reads |y − t·d| < 1/2: a wall hides an open range of directions on all later
// diagonals, whatever the distance. So it is enough to carry the ranges that are still lit outwards.
namespace faden::grid {
namespace {

struct Direction {
  std::int64_t above;
  std::int64_t below;
  bool operator<=(const Direction& other) const { return above * other.below <= other.above * below; }
};

// Both ends are lit. They are equal where a line slips between two walls that touch at a corner.
struct Beam {
  Direction low;
  Direction high;
};

class QuadrantSweep {
 public:
  QuadrantSweep(const Grid& walls, Point from, int radius, Point sign)
      : walls_(walls), from_(from), radius_(radius), sign_(sign) {}

  void run(Point corner, Grid& seen) const {
    std::vector<Beam> beams{{{0, 1}, {1, 1}}};
    std::vector<Beam> next;
    for (int diagonal = 1; !beams.empty(); ++diagonal) {
      for (const Beam& beam : beams) advance(beam, diagonal, next, [&](Point p) { seen.set(p - corner); });
      beams.swap(next);
      next.clear();
    }
  }

 private:
  template <class See>
  void advance(Beam beam, std::int64_t diagonal, std::vector<Beam>& next, const See& see) const {
    // The tiles whose range overlaps the beam.
    const std::int64_t first = (2 * diagonal * beam.low.above + beam.low.below) / (2 * beam.low.below);
    const std::int64_t last = (2 * diagonal * beam.high.above + beam.high.below - 1) / (2 * beam.high.below);
    const Beam whole = beam;
    bool inside = first > last;  // a ray that passes between two tiles
    for (std::int64_t y = first; y <= last; ++y) {
      const Point p = from_ + Point{static_cast<int>(diagonal - y) * sign_.x, static_cast<int>(y) * sign_.y};
      // What lies behind a tile that is out of range or off the map is so too. Such a tile casts no shadow,
      // as a row of them would only split the beam into as many rays.
      if (!walls_.contains(p) || !in_range(from_, p, radius_)) continue;
      inside = true;
      const Direction centre{y, diagonal};
      if (whole.low <= centre && centre <= whole.high) see(p);
      if (!walls_.at(p)) continue;
      if (const Direction edge{2 * y - 1, 2 * diagonal}; beam.low <= edge) next.push_back({beam.low, edge});
      beam.low = {2 * y + 1, 2 * diagonal};
    }
    if (inside && beam.low <= beam.high) next.push_back(beam);
  }

  const Grid& walls_;
  Point from_;
  int radius_;
  Point sign_;
};

}  // namespace

void sweep_sight(const Grid& walls, Point from, int radius, Point corner, Grid& seen) {
  seen.set(from - corner);
  for (const Point sign : {Point{1, 1}, Point{-1, 1}, Point{1, -1}, Point{-1, -1}}) {
    QuadrantSweep(walls, from, radius, sign).run(corner, seen);
  }
}

}  // namespace faden::grid
