#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "check/ratchet/symbolic/diagrams.hpp"
#include "engine/state.hpp"

// How a state is split: the player's position is known outright, and the other relevant facts are levels.
namespace faden::check::ratchet::symbolic {

struct Position {
  PlaceId place{};
  Location here{};
  Value page = no_page;
  Value gave_up = 0;
  auto operator<=>(const Position&) const = default;
};

// A value after some statements: `offset`, or with a level, that level's earlier value plus `offset`,
// clamped.
struct Term {
  int level = -1;
  Number offset = 0;
  Number low = 0;
  Number high = 0;

  static Term of(Number constant) { return {-1, constant, constant, constant}; }
  bool is_constant() const { return level < 0; }
  auto operator<=>(const Term&) const = default;
};

// What statements have done so far. A level's term is a constant, or rests on that level alone.
struct Progression {
  Position position;
  std::map<int, Term> writes;
  auto operator<=>(const Progression&) const = default;
};

// What the search takes for granted. It gives up as soon as the code says otherwise.
struct Assumptions {
  std::vector<ItemId> holders;   // nothing is ever in or on another item
  std::set<ItemId> new_holders;  // as they are gathered
  // Between moves, no other holder is in or on one. Without that, reach would have to allow for every way of
  // nesting all the furniture.
  std::set<ItemId> nested;
};

Assumptions first_assumptions(const World& world, const State& first);

struct Space {
  const World& world;
  std::vector<VarId> variables;  // by level
  Table<VarId, int> levels;      // -1 for the position, for constants and for what is not relevant
  Diagrams diagrams;
  std::optional<int> forced_face;
  Assumptions assumptions;
  // By level, sorted: the only values that play can give it, if that is known. Tests then treat any other
  // value as the last possible one before it, and so need not read what cannot matter.
  std::vector<std::vector<Value>> possible_values;

  int level_of(ItemId item, Field field = Field::location) const {
    return levels[world.items[item].field(field)];
  }
};

Space make_space(const World& world, const std::vector<VarId>& order, std::optional<int> forced_face,
                 Assumptions assumptions, std::function<bool()> keep_going);

Position position_of(const World& world, const State& state);
Point point_of(const Space& space, const State& state);
inline PlaceId shown_place(const Position& position) {
  return position.page == no_page ? position.place : PlaceId{position.page};
}

// Sorted, for those that have one.
std::vector<int> levels_of(const Space& space, const std::vector<VarId>& variables);
bool is_possible(const Space& space, int level, Number value);
// The states in which the level has one of these values, which are sorted.
Set among(Space& space, int level, std::span<const Interval> values);

Term term_of(const Space& space, const Progression& done, VarId variable);
// The states in which the term lies between these bounds.
Set within(Space& space, const Term& term, Number low, Number high);
// Narrows the bounds, and gives a constant if they meet.
Term clamped(Term term, Number low, Number high);
Arrows arrows_of(const Space& space, const std::map<int, Term>& writes);

inline constexpr Interval in_hands{number(Location::carried), number(Location::worn)};

}  // namespace faden::check::ratchet::symbolic
