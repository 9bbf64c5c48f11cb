#include "publish/map/layout.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include "world/walkable.hpp"

namespace faden::publish {
namespace {

// Where the end of a way that the compass does not fix would best lie.
grid::Point leaning_of(const Way& way) {
  if (way.direction == Direction::up) return {0, -1};
  if (way.direction == Direction::down) return {0, 1};
  return way.direction ? step_of(*way.direction) : grid::Point{};
}

class Board {
 public:
  explicit Board(const StoryGraph& graph)
      : spots_(graph.spots), ways_(spots_.size()), bearings_(spots_.size()) {
    std::set<std::tuple<PlaceId, PlaceId, Direction>> exits;
    for (const Way& way : graph.ways) {
      if (way.from && way.direction) exits.emplace(*way.from, way.to, *way.direction);
    }
    for (const Way& way : graph.ways) {
      if (!way.from || way.from == way.to) continue;
      ways_[*way.from].push_back(&way);
      ways_[way.to].push_back(&way);
      const grid::Point step = way.direction ? step_of(*way.direction) : grid::Point{};
      if (step == grid::Point{} || !is_walkable(spots_[way.to].kind)) continue;
      const bool is_firm = exits.contains({way.to, *way.from, opposite(*way.direction)});
      bearings_[*way.from].push_back({*way.from, way.to, step, is_firm});
      bearings_[way.to].push_back({way.to, *way.from, {-step.x, -step.y}, is_firm});
    }
  }

  Cells fill(PlaceId start) && {
    spread_from(start);
    for (const PlaceId place : spots_.ids()) spread_from(place);
    return std::move(cells_);
  }

 private:
  void spread_from(PlaceId first) {
    if (cells_.contains(first)) return;
    std::vector<PlaceId> queue;
    put(first, {0, cells_.empty() ? 0 : bottom_ + 1}, queue);
    // Exits are followed first, so that what lies upstairs is put down before any passage takes its room.
    for (std::size_t by_exits = 0, by_all = 0; by_all < queue.size();) {
      const bool only_exits = by_exits < queue.size();
      const PlaceId place = queue[only_exits ? by_exits++ : by_all++];
      if (spots_[place].kind == PlaceKind::ending) continue;
      for (const Way* way : ways_[place]) {
        if (only_exits && !way->direction) continue;
        if (!cells_.contains(way->to)) put(way->to, cells_[place] + leaning_of(*way), queue);
        if (only_exits && !cells_.contains(*way->from))
          put(*way->from, cells_[place] - leaning_of(*way), queue);
      }
    }
  }

  // Puts the whole group of `first` down, with `first` as near to `wish` as there is room.
  void put(PlaceId first, grid::Point wish, std::vector<PlaceId>& queue) {
    const Cells group =
        is_walkable(spots_[first].kind) ? arrange_by_compass(first, bearings_) : flow_from(first);
    const std::vector<grid::Point> covered = covered_by(group);
    const grid::Point shift = nearest_room(covered, wish - group.at(first));
    for (const auto& [place, cell] : group) {
      cells_[place] = cell + shift;
      bottom_ = std::max(bottom_, cell.y + shift.y);
      queue.push_back(place);
    }
    for (const grid::Point cell : covered) taken_.emplace(cell.x + shift.x, cell.y + shift.y);
  }

  Cells flow_from(PlaceId first) const {
    Cells flow{{first, {}}};
    for (std::vector row{first}; !row.empty();) {
      std::vector<PlaceId> below;
      for (const PlaceId place : row) {
        for (const Way* way : ways_[place]) {
          if (spots_[way->to].kind != PlaceKind::passage || cells_.contains(way->to)) continue;
          if (flow.try_emplace(way->to, grid::Point{0, flow[place].y + 1}).second) below.push_back(way->to);
        }
      }
      int x = -static_cast<int>(below.size()) / 2;
      for (const PlaceId place : below) flow[place].x = x++;
      row = std::move(below);
    }
    return flow;
  }

  // The group's cells, and those that its long ways run through.
  std::vector<grid::Point> covered_by(const Cells& group) const {
    std::vector<grid::Point> covered;
    for (const auto& [place, cell] : group) {
      covered.push_back(cell);
      for (const Bearing& bearing : bearings_[place]) {
        const grid::Point offset = group.at(bearing.to) - cell;
        const int parts = std::gcd(offset.x, offset.y);
        for (int part = 1; part < parts; ++part)
          covered.push_back({cell.x + offset.x / parts * part, cell.y + offset.y / parts * part});
      }
    }
    return covered;
  }

  grid::Point nearest_room(const std::vector<grid::Point>& covered, grid::Point wish) const {
    const auto fits = [&](grid::Point shift) {
      return std::ranges::none_of(
          covered, [&](grid::Point cell) { return taken_.contains({cell.x + shift.x, cell.y + shift.y}); });
    };
    for (int distance = 0;; ++distance) {
      // Slanting places come first, where a way is not taken for one by the compass.
      for (int turn = 0; turn <= distance; ++turn) {
        const int across = (distance / 2 + turn) % (distance + 1);
        const int down = distance - across;
        for (const grid::Point offset :
             {grid::Point{across, down}, {-across, down}, {across, -down}, {-across, -down}}) {
          if (fits(wish + offset)) return wish + offset;
        }
      }
    }
  }

  const Table<PlaceId, Spot>& spots_;
  Table<PlaceId, std::vector<const Way*>> ways_;
  Table<PlaceId, std::vector<Bearing>> bearings_;
  Cells cells_;
  std::set<std::pair<int, int>> taken_;
  int bottom_ = 0;
};

}  // namespace

Cells lay_out(const World& world, const StoryGraph& graph) {
  const auto has_direction = [](const Way& way) { return way.from && way.direction; };
  return std::ranges::any_of(graph.ways, has_direction) ? Board(graph).fill(world.start) : Cells{};
}

}  // namespace faden::publish
