#pragma once

#include <span>
#include <vector>

#include "engine/event.hpp"
#include "engine/state.hpp"

// Runs the World's programs.
namespace faden {

struct Nouns {
  Noun first = Noun::none;
  Noun second = Noun::none;
};

// A jump that is about to be followed. With the facts, this fixes all that the move will still do.
struct Leg {
  StmtId travel;
  PlaceId target;
  SiteId site;
  std::span<const Number> locals;  // those before `Local::first_let`; the jump has left all `let`s behind
};

// Decides what the program leaves open. In play it rolls dice; in a search it tries each outcome.
class Director {
 public:
  virtual ~Director() = default;
  virtual int roll(int count, int sides) = 0;
  // Names the dice that `roll` is asked for next.
  virtual void comes_to(ExprId /*dice*/) {}
  // False skips the site.
  virtual bool enters(SiteId /*site*/) { return true; }
  // False abandons the move.
  virtual bool follows(const Leg& /*leg*/) { return true; }
};

// A move that jumps more often than this is taken for a loop, in play and in searches alike.
inline constexpr int max_jumps_in_a_move = 100'000;

struct Change {
  VarId variable;
  Value before;
};
using Changes = std::vector<Change>;

// Appends what it changes to `changes`, and what happens to `events` unless that is null.
// False if the move was abandoned half done; `revert` then takes it back.
bool run(const World& world, State& state, StmtId program, Nouns nouns, Director& director, Changes& changes,
         Events* events);

// Takes back, and removes, all but the first `keep` changes.
void revert(State& state, Changes& changes, std::size_t keep = 0);

// For an expression without dice.
Number evaluate(const World& world, const State& state, ExprId expr, Nouns nouns = {});
inline bool holds(const World& world, const State& state, ExprId condition, Nouns nouns = {}) {
  return condition == ExprId::one ||
         (condition != ExprId::zero && evaluate(world, state, condition, nouns) != 0);
}

// For a program without effects: a title, a choice's label, the status line or `Place::look`.
Events recite(const World& world, const State& state, StmtId program);

}  // namespace faden
