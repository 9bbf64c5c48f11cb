#include "publish/map/compass.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <set>

namespace faden::publish {
namespace {

constexpr std::array axes{&grid::Point::x, &grid::Point::y};

int sign_of(int value) { return std::clamp(value, -1, 1); }

class Arrangement {
 public:
  explicit Arrangement(PlaceId first) { cells_[first] = {}; }

  const Cells& cells() const { return cells_; }

  void add_room(const Bearing& bearing) {
    const grid::Point cell = cells_[bearing.from] + bearing.step;
    const auto is_there = [&](const auto& other) { return other.second == cell; };
    if (std::ranges::any_of(cells_, is_there)) {
      // A new row or column makes room, and changes no direction.
      const auto axis = bearing.step.x != 0 ? &grid::Point::x : &grid::Point::y;
      for (auto& [room, other] : cells_) {
        if ((other.*axis - cell.*axis) * bearing.step.*axis >= 0) other.*axis += bearing.step.*axis;
      }
    }
    cells_[bearing.to] = cell;
    hold(bearing);
  }

  void close_loop(const Bearing& bearing) {
    if (points_like(cells_[bearing.to] - cells_[bearing.from], bearing.step)) {
      hold(bearing);
    } else if (Arrangement tried = *this; tried.hold(bearing) && !tried.overlaps()) {
      *this = std::move(tried);
    }
  }

 private:
  struct Gap {
    PlaceId beyond;
    int least;
  };

  bool hold(const Bearing& bearing) {
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
      const int step = bearing.step.*axes[axis];
      if (step >= 0 && !keep_apart(axis, bearing.from, {bearing.to, step})) return false;
      if (step <= 0 && !keep_apart(axis, bearing.to, {bearing.from, -step})) return false;
    }
    return true;
  }

  // Pushes rooms along the axis until all gaps are kept. False if the push comes round to `room` itself.
  bool keep_apart(std::size_t axis, PlaceId room, Gap gap) {
    gaps_[axis][room].push_back(gap);
    for (std::vector open{room}; !open.empty();) {
      const PlaceId pusher = open.back();
      open.pop_back();
      for (const auto [beyond, least] : gaps_[axis][pusher]) {
        const int wanted = cells_[pusher].*axes[axis] + least;
        if (cells_[beyond].*axes[axis] >= wanted) continue;
        if (beyond == room) return false;
        cells_[beyond].*axes[axis] = wanted;
        open.push_back(beyond);
      }
    }
    return true;
  }

  bool overlaps() const {
    std::set<std::pair<int, int>> taken;
    for (const auto& [room, cell] : cells_) taken.emplace(cell.x, cell.y);
    return taken.size() < cells_.size();
  }

  Cells cells_;
  std::array<std::map<PlaceId, std::vector<Gap>>, axes.size()> gaps_;
};

}  // namespace

grid::Point step_of(Direction direction) {
  constexpr std::array<grid::Point, direction_names.size()> steps{
      {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}};
  return steps[number(direction)];
}

bool points_like(grid::Point offset, grid::Point step) {
  return grid::Point{sign_of(offset.x), sign_of(offset.y)} == step;
}

Cells arrange_by_compass(PlaceId first, const Table<PlaceId, std::vector<Bearing>>& bearings) {
  Arrangement arrangement(first);
  std::deque<Bearing> firm;
  std::deque<Bearing> loose;
  const auto look_from = [&](PlaceId room) {
    for (const Bearing& bearing : bearings[room]) (bearing.is_firm ? firm : loose).push_back(bearing);
  };
  for (look_from(first); !firm.empty() || !loose.empty();) {
    std::deque<Bearing>& queue = firm.empty() ? loose : firm;
    const Bearing bearing = queue.front();
    queue.pop_front();
    if (arrangement.cells().contains(bearing.to)) {
      arrangement.close_loop(bearing);
    } else {
      arrangement.add_room(bearing);
      look_from(bearing.to);
    }
  }
  return arrangement.cells();
}

}  // namespace faden::publish
