#include "games/skirmish.hpp"

#include <algorithm>

#include "games/ruin.hpp"
#include "grid/line.hpp"
#include "grid/sight.hpp"
#include "grid/steps.hpp"

namespace faden::games {
namespace {

using grid::Point;

void forget(Outlook& outlook, const Unit& enemy) {
  std::erase_if(outlook.contacts, [&](const Contact& contact) {
    return contact.unit.side == enemy.side && contact.unit.role == enemy.role;
  });
}

void note(Outlook& outlook, const Unit& enemy, bool in_sight) {
  forget(outlook, enemy);
  outlook.contacts.push_back({{enemy.side, enemy.role, enemy.at, enemy.health}, in_sight});
}

void survey(const Skirmish& skirmish, Outlook& outlook) {
  const grid::Grid& walls = skirmish.walls;
  outlook.in_sight = grid::Grid(walls.width(), walls.height());
  for (const Unit& unit : outlook.units) {
    // The walls beside seen floor are known too. No unit stands in one, so this gives none away.
    const grid::FieldOfView view(walls, unit.at, abilities(unit.role).sight);
    for (const Point field : grid::fields_to_draw(walls, view)) {
      outlook.in_sight.set(field);
      outlook.walls.set(field, walls.at(field));
      outlook.seen_in_round[field.y * walls.width() + field.x] = skirmish.round;
    }
    // A mark has served once a unit has gone to look.
    std::erase_if(outlook.contacts, [&](const Contact& contact) { return contact.unit.at == unit.at; });
  }
}

void look_around(Skirmish& skirmish) {
  for (Outlook& outlook : skirmish.sides) {
    survey(skirmish, outlook);
    for (Contact& contact : outlook.contacts) contact.in_sight = false;
    for (const Outlook& other : skirmish.sides) {
      if (&other == &outlook) continue;
      for (const Unit& enemy : other.units) {
        if (outlook.in_sight.at(enemy.at)) note(outlook, enemy, true);
      }
    }
  }
}

void make_ready(Outlook& outlook) {
  for (Unit& unit : outlook.units) {
    unit.steps = abilities(unit.role).speed;
    unit.can_shoot = true;
  }
}

Unit* find_unit(Outlook& outlook, Role role) {
  const auto found = std::ranges::find(outlook.units, role, &Unit::role);
  return found == outlook.units.end() ? nullptr : &*found;
}

bool carry_out(Skirmish& skirmish, const Move& move) {
  Outlook& outlook = skirmish.sides[skirmish.turn];
  Unit* unit = find_unit(outlook, move.unit);
  if (!unit || unit->steps == 0 || std::ranges::count(grid::four_steps, move.direction) == 0) return false;
  // A unit always sees the field next to it, so what its side knows is the truth here.
  if (known_obstacles(outlook).at(unit->at + move.direction)) return false;
  unit->at = unit->at + move.direction;
  --unit->steps;
  return true;
}

bool carry_out(Skirmish& skirmish, const Shoot& shoot) {
  Outlook& outlook = skirmish.sides[skirmish.turn];
  Unit* shooter = find_unit(outlook, shoot.unit);
  if (!shooter) return false;
  const std::vector<Unit> possible = targets(outlook, *shooter);
  const auto chosen = std::ranges::find(possible, shoot.target, &Unit::at);
  if (chosen == possible.end()) return false;

  Outlook& victims = skirmish.sides[chosen->side];
  Unit& target = *find_unit(victims, chosen->role);
  target.health = std::max(0, target.health - abilities(shooter->role).damage);
  shooter->steps = 0;
  shooter->can_shoot = false;
  const Shot shot{*shooter, target};
  outlook.shots.push_back(shot);
  victims.shots.push_back(shot);
  note(victims, *shooter, false);
  if (shot.target.health > 0) return true;
  for (Outlook& witness : skirmish.sides) {
    if (witness.in_sight.at(shoot.target)) forget(witness, shot.target);
  }
  std::erase(victims.units, shot.target);
  return true;
}

bool carry_out(Skirmish& skirmish, EndTurn /*order*/) {
  skirmish.sides[skirmish.turn].shots.clear();
  do {
    skirmish.turn = (skirmish.turn + 1) % static_cast<int>(skirmish.sides.size());
    if (skirmish.turn == 0) ++skirmish.round;
  } while (skirmish.sides[skirmish.turn].units.empty());
  make_ready(skirmish.sides[skirmish.turn]);
  return true;
}

}  // namespace

Skirmish deal_skirmish(std::uint64_t seed, int sides) {
  Random random{seed};
  grid::Maze ruin = make_ruin(random, 12);
  ruin.walls.set(ruin.way_in);
  ruin.walls.set(ruin.way_out);
  constexpr int right = ruin_width - 4;
  constexpr int bottom = ruin_height - 4;
  constexpr std::array<Point, max_sides> camps{{{1, 1}, {right, bottom}, {right, 1}, {1, bottom}}};
  std::vector<Unit> units;
  for (int side = 0; side < std::clamp(sides, 2, max_sides); ++side) {
    clear_hall(ruin.walls, camps[side], {3, 3});
    const Point middle = camps[side] + Point{1, 1};
    const Point inwards{middle.x < ruin_width / 2 ? 1 : -1, middle.y < ruin_height / 2 ? 1 : -1};
    const auto post = [&](Role role, Point at) { units.push_back({side, role, at, abilities(role).health}); };
    post(Role::scout, middle + Point{inwards.x, 0});
    post(Role::guard, middle + Point{0, inwards.y});
    post(Role::archer, middle - inwards);
  }
  return start_skirmish(ruin.walls, units);
}

Skirmish start_skirmish(const grid::Grid& walls, const std::vector<Unit>& units) {
  const grid::Grid nothing(walls.width(), walls.height());
  const std::vector<int> never(static_cast<std::size_t>(walls.width()) * walls.height());
  const int sides = std::ranges::max(units, {}, &Unit::side).side + 1;
  Skirmish skirmish{walls, std::vector(sides, Outlook{{}, {}, nothing, nothing, never})};
  for (const Unit& unit : units) skirmish.sides[unit.side].units.push_back(unit);
  make_ready(skirmish.sides.front());
  look_around(skirmish);
  return skirmish;
}

bool obey(Skirmish& skirmish, const Order& order) {
  if (winner(skirmish)) return false;
  if (!std::visit([&](const auto& given) { return carry_out(skirmish, given); }, order)) return false;
  look_around(skirmish);
  return true;
}

std::optional<int> winner(const Skirmish& skirmish) {
  std::optional<int> standing;
  for (const Outlook& outlook : skirmish.sides) {
    if (outlook.units.empty()) continue;
    if (standing) return std::nullopt;
    standing = outlook.units.front().side;
  }
  return standing;
}

bool has_line_of_fire(const Outlook& outlook, Role role, Point from, Point to) {
  const auto blocks = [&](Point field) { return outlook.walls.at(field) || outlook.last_seen(field) == 0; };
  return grid::in_range(from, to, abilities(role).reach) && grid::line_is_clear(from, to, blocks);
}

std::vector<Unit> targets(const Outlook& outlook, const Unit& unit) {
  std::vector<Unit> found;
  for (const auto& [enemy, in_sight] : outlook.contacts) {
    if (unit.can_shoot && in_sight && has_line_of_fire(outlook, unit.role, unit.at, enemy.at)) {
      found.insert(std::ranges::upper_bound(found, enemy.health, {}, &Unit::health), enemy);
    }
  }
  return found;
}

grid::Grid known_obstacles(const Outlook& outlook) {
  grid::Grid obstacles = outlook.walls;
  for (const Unit& unit : outlook.units) obstacles.set(unit.at);
  for (const Contact& contact : outlook.contacts) {
    if (contact.in_sight) obstacles.set(contact.unit.at);
  }
  return obstacles;
}

}  // namespace faden::games
