#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "faden/grid.hpp"

// The ambush for two to four sides, which take turns.
namespace faden::games {

inline constexpr int max_sides = 4;

enum class Role { scout, guard, archer };

struct Abilities {
  int speed;
  int sight;
  int reach;
  int damage;
  int health;
};

// The archer shoots further than it sees, and so needs the scout.
constexpr Abilities abilities(Role role) {
  constexpr std::array<Abilities, 3> by_role{{{8, 10, 3, 1, 3}, {6, 7, 4, 2, 6}, {5, 6, 10, 2, 3}}};
  return by_role[static_cast<std::size_t>(role)];
}

// A side has one unit of each role, so the two name it.
struct Unit {
  int side = 0;
  Role role = Role::scout;
  grid::Point at;
  int health = 0;
  int steps = 0;  // left in this turn
  bool can_shoot = false;

  bool operator==(const Unit&) const = default;
};

// An enemy as it was when last seen.
struct Contact {
  Unit unit;
  bool in_sight = false;

  bool operator==(const Contact&) const = default;
};

struct Shot {
  Unit shooter;
  Unit target;  // as the shot left it

  bool operator==(const Shot&) const = default;
};

// All that one side knows.
struct Outlook {
  std::vector<Unit> units;
  std::vector<Contact> contacts;
  grid::Grid walls;  // those that it has seen
  grid::Grid in_sight;
  std::vector<int> seen_in_round;  // for each field in reading order; 0 if never
  std::vector<Shot> shots;         // that it fired or suffered since its last turn ended

  int last_seen(grid::Point field) const { return seen_in_round[field.y * walls.width() + field.x]; }
  bool operator==(const Outlook&) const = default;
};

struct Skirmish {
  grid::Grid walls;
  std::vector<Outlook> sides;
  int turn = 0;  // the side to move
  int round = 1;

  bool operator==(const Skirmish&) const = default;
};

struct Move {
  Role unit;
  grid::Point direction;
  bool operator==(const Move&) const = default;
};
struct Shoot {  // It ends that unit's turn.
  Role unit;
  grid::Point target;
  bool operator==(const Shoot&) const = default;
};
struct EndTurn {
  bool operator==(const EndTurn&) const = default;
};
using Order = std::variant<Move, Shoot, EndTurn>;

// Each side starts in a corner.
Skirmish deal_skirmish(std::uint64_t seed, int sides);

// Only the side, role, place and health of each unit count.
Skirmish start_skirmish(const grid::Grid& walls, const std::vector<Unit>& units);

// Carries out an order of the side to move, or changes nothing and gives false.
bool obey(Skirmish& skirmish, const Order& order);

std::optional<int> winner(const Skirmish& skirmish);

// The enemies that this unit can shoot now, the weakest first: its side sees them, they are within its reach,
// and the line to them runs over ground that is known to be open.
std::vector<Unit> targets(const Outlook& outlook, const Unit& unit);
bool has_line_of_fire(const Outlook& outlook, Role role, grid::Point from, grid::Point to);

// Known walls, and the fields where units are seen to stand.
grid::Grid known_obstacles(const Outlook& outlook);

}  // namespace faden::games
