#include "games/route.hpp"

#include <algorithm>

#include "grid/steps.hpp"

namespace faden::games {

std::vector<grid::Point> route_to_nearest(grid::Grid blocked, grid::Point from,
                                          const std::function<bool(grid::Point)>& is_wanted) {
  struct Visit {
    grid::Point at;
    std::size_t previous;
  };
  std::vector<Visit> visits{{from, 0}};
  blocked.set(from);
  for (std::size_t index = 0; index < visits.size(); ++index) {
    const grid::Point at = visits[index].at;
    if (is_wanted(at)) {
      std::vector<grid::Point> route;
      for (std::size_t back = index; back != 0; back = visits[back].previous)
        route.push_back(visits[back].at);
      route.push_back(from);
      std::ranges::reverse(route);
      return route;
    }
    for (const grid::Point step : grid::four_steps) {
      if (blocked.at(at + step)) continue;
      blocked.set(at + step);
      visits.push_back({at + step, index});
    }
  }
  return {};
}

std::vector<grid::Point> all_fields(const grid::Grid& grid) {
  std::vector<grid::Point> fields;
  fields.reserve(static_cast<std::size_t>(grid.width()) * grid.height());
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) fields.push_back({x, y});
  }
  return fields;
}

}  // namespace faden::games
