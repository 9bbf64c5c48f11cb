#include <algorithm>
#include <cstdlib>
#include <limits>
#include <numbers>

#include "faden/grid.hpp"
#include "grid/rising_queue.hpp"
#include "grid/runways.hpp"
#include "grid/steps.hpp"

// Jump point search (Harabor and Grastien), on packed rows. Of all the shortest paths between two fields it
// follows only those that sweep first and then run straight, and that turn again only just past a wall's
// corner. A sweep is diagonal with eight neighbours, and north or south with four. Only the corners are
// put in the queue of A*.
namespace faden::grid {
namespace {

// Whole numbers, so that equal lengths are equal. The ratio is within 10⁻¹⁵ of √2.
using Cost = std::uint64_t;
constexpr Cost straight_cost = 38613965;
constexpr Cost diagonal_cost = 54608393;

constexpr int sign_of(int value) { return std::clamp(value, -1, 1); }
constexpr Point times(Point step, int count) { return {step.x * count, step.y * count}; }

struct Visit {
  Point at;
  Point parent;
  Cost cost = std::numeric_limits<Cost>::max();
};

// The corners that one search has come to. A search waits mostly for memory, so they are kept close together,
// and each field has only an index. That needs no clearing, as a stale one leads to another field's visit.
class Visits {
 public:
  explicit Visits(const Grid& map)
      : pages_across_(map.width() / side + 1), pages_(pages_across_ * (map.height() / side + 1)) {}

  void clear() { visits_.clear(); }

  Visit& operator[](Point p) {
    const auto x = static_cast<std::size_t>(p.x);
    const auto y = static_cast<std::size_t>(p.y);
    std::vector<std::uint32_t>& page = pages_[y / side * pages_across_ + x / side];
    if (page.empty()) page.resize(side * side);
    std::uint32_t& index = page[y % side * side + x % side];
    if (index < visits_.size() && visits_[index].at == p) return visits_[index];
    index = static_cast<std::uint32_t>(visits_.size());
    return visits_.emplace_back(Visit{p});
  }

 private:
  static constexpr std::size_t side = 64;
  std::size_t pages_across_;
  std::vector<std::vector<std::uint32_t>> pages_;  // made when needed, so that a short search stays small
  std::vector<Visit> visits_;
};

}  // namespace

class PathFinder::Search {
 public:
  Search(const Grid& walls, Neighbours neighbours)
      : map_(walls), diagonals_(neighbours == Neighbours::eight), visits_(walls) {}

  std::optional<Path> find(Point from, Point to) {
    if (map_.walls().at(from) || map_.walls().at(to)) return std::nullopt;
    visits_.clear();
    goal_ = to;
    queue_.clear();
    corner_ = from;
    offer(from, 0);
    while (!queue_.empty()) {
      const auto [estimate, at] = queue_.pop();
      if (at == to) return trace(from);
      const Visit visit = visits_[at];
      if (visit.cost + least_cost(to - at) != estimate) continue;  // A shorter way has been found since.
      corner_ = at;
      at == from ? set_out() : turn(last_step(visit.parent, at), visit.cost);
    }
    return std::nullopt;
  }

 private:
  void set_out() {
    if (diagonals_) {
      for (const Point step : four_steps) run(corner_, step, 0);
      for (const Point step : {south + east, south + west, north + east, north + west}) sweep(step, 0);
    } else {
      for (const Point step : {east, west}) run(corner_, step, 0);
      for (const Point step : {south, north}) sweep(step, 0);
    }
  }

  void turn(Point ahead, Cost cost) {
    run(corner_, ahead, cost);
    for (const Point side : {Point{ahead.y, ahead.x}, Point{-ahead.y, -ahead.x}}) {
      if (map_.is_free(corner_ - ahead + side) || !map_.is_free(corner_ + side)) continue;
      if (diagonals_) run(corner_, side, cost);
      sweep(diagonals_ ? ahead + side : side, cost);
    }
  }

  void sweep(Point step, Cost cost) {
    const Point across{step.x, 0};
    const Point down{0, step.y};
    for (Point at = corner_;
         map_.is_free(at + step) && map_.is_free(at + across) && map_.is_free(at + down);) {
      at = at + step;
      cost += diagonals_ ? diagonal_cost : straight_cost;
      if (at == goal_) offer(at, cost);
      run(at, diagonals_ ? across : east, cost);
      run(at, diagonals_ ? down : west, cost);
    }
  }

  void run(Point from, Point step, Cost cost) {
    const auto [length, turns] = map_.run(from, step);
    const Point rest = goal_ - from;
    const int along = rest.x * step.x + rest.y * step.y;
    if (rest == times(step, along) && along > 0 && along <= length) {
      offer(goal_, cost + along * straight_cost);
    } else if (turns) {
      offer(from + times(step, length), cost + length * straight_cost);
    }
  }

  void offer(Point at, Cost cost) {
    Visit& visit = visits_[at];
    if (visit.cost <= cost) return;
    visit = {at, corner_, cost};
    queue_.push({cost + least_cost(goal_ - at), at});
  }

  Cost least_cost(Point offset) const {
    const int dx = std::abs(offset.x);
    const int dy = std::abs(offset.y);
    return (dx + dy) * straight_cost -
           (diagonals_ ? std::min(dx, dy) * (2 * straight_cost - diagonal_cost) : 0);
  }

  // Of the way from one corner to a field that it reached by a sweep and a run.
  Point last_step(Point from, Point to) const {
    const Point offset = to - from;
    const int wider = std::abs(offset.x) - std::abs(offset.y);
    if (!diagonals_) return offset.x != 0 ? Point{sign_of(offset.x), 0} : Point{0, sign_of(offset.y)};
    return {wider >= 0 ? sign_of(offset.x) : 0, wider <= 0 ? sign_of(offset.y) : 0};
  }

  Path trace(Point from) {
    Path path{0, {goal_}};
    int diagonal_steps = 0;
    for (Point at = goal_; at != from;) {
      for (const Point parent = visits_[at].parent; at != parent;) {
        const Point step = last_step(parent, at);
        diagonal_steps += std::abs(step.x * step.y);
        at = at - step;
        path.points.push_back(at);
      }
    }
    std::ranges::reverse(path.points);
    path.length =
        static_cast<double>(path.points.size() - 1 - diagonal_steps) + diagonal_steps * std::numbers::sqrt2;
    return path;
  }

  Runways map_;
  bool diagonals_;
  Visits visits_;
  RisingQueue<Point> queue_;
  Point goal_;
  Point corner_;  // the one that is being expanded
};

PathFinder::PathFinder(const Grid& walls, Neighbours neighbours)
    : search_(std::make_unique<Search>(walls, neighbours)) {}
PathFinder::PathFinder(PathFinder&& other) noexcept = default;
PathFinder& PathFinder::operator=(PathFinder&& other) noexcept = default;
PathFinder::~PathFinder() = default;

std::optional<Path> PathFinder::find(Point from, Point to) { return search_->find(from, to); }

}  // namespace faden::grid
