#pragma once

#include <array>
#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

inline constexpr Point east{1, 0};
inline constexpr Point south{0, 1};
inline constexpr Point north{0, -1};
inline constexpr Point west{-1, 0};

// Mazes depend on this order.
inline constexpr std::array<Point, 4> four_steps{east, south, north, west};

// Calls `visit(field, steps)` for each free field that straight steps reach from the starts, nearest first,
// for as long as it returns true.
template <class Visit>
void flood(Grid closed, const std::vector<Point>& starts, const Visit& visit) {
  std::vector<Point> front;
  std::vector<Point> next;
  const auto reach = [&](Point p) {
    if (closed.at(p)) return;
    closed.set(p);
    next.push_back(p);
  };
  for (const Point start : starts) reach(start);
  for (int steps = 0; !next.empty(); ++steps) {
    front.swap(next);
    next.clear();
    for (const Point at : front) {
      if (!visit(at, steps)) return;
      for (const Point step : four_steps) reach(at + step);
    }
  }
}

// The number of straight steps from one field to every other.
class Distances {
 public:
  static constexpr int unreached = -1;

  Distances(const Grid& walls, Point from);
  // Walls and what lies off the map are unreached.
  int to(Point p) const;

 private:
  int width_;
  int height_;
  std::vector<int> steps_;
};

}  // namespace faden::grid
