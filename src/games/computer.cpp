#include "games/computer.hpp"

#include <algorithm>
#include <climits>

#include "games/route.hpp"

namespace faden::games {
namespace {

using grid::Point;

// Ground that has not been seen counts as open, until the unit comes near and learns better.
std::vector<Point> plan(const Outlook& outlook, const Unit& unit) {
  const grid::Grid obstacles = known_obstacles(outlook);
  const auto route = [&](const auto& is_wanted) { return route_to_nearest(obstacles, unit.at, is_wanted); };

  std::vector<Point> way = route([&](Point field) {
    return std::ranges::any_of(outlook.contacts, [&](const Contact& contact) {
      return contact.in_sight && has_line_of_fire(outlook, unit.role, field, contact.unit.at);
    });
  });
  if (!way.empty()) return way;

  way = route([&](Point field) {
    return std::ranges::any_of(outlook.contacts, [&](const Contact& mark) { return mark.unit.at == field; });
  });
  if (!way.empty()) return way;

  // With nobody to hunt, the first unit searches where it is longest since anyone looked, and the rest
  // follow.
  const Unit& leader = outlook.units.front();
  if (unit.role != leader.role) {
    grid::Grid to_leader = obstacles;
    to_leader.set(leader.at, false);
    way = route_to_nearest(to_leader, unit.at, [&](Point field) { return field == leader.at; });
    if (!way.empty()) return way.size() > 3 ? way : std::vector<Point>{};
  }
  int stalest = INT_MAX;
  route([&](Point field) {
    stalest = std::min(stalest, outlook.last_seen(field));
    return false;
  });
  return route([&](Point field) { return outlook.last_seen(field) == stalest; });
}

}  // namespace

Order choose_order(const Outlook& outlook) {
  for (const Unit& unit : outlook.units) {
    const std::vector<Unit> in_reach = targets(outlook, unit);
    if (!in_reach.empty()) return Shoot{unit.role, in_reach.front().at};
  }
  for (const Unit& unit : outlook.units) {
    if (unit.steps == 0) continue;
    const std::vector<Point> way = plan(outlook, unit);
    if (way.size() > 1) return Move{unit.role, way[1] - unit.at};
  }
  return EndTurn{};
}

}  // namespace faden::games
