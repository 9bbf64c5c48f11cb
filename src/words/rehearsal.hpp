#pragma once

#include <utility>

#include "engine/action.hpp"
#include "engine/machine.hpp"
#include "words/commanding.hpp"

namespace faden {

// Planning must not use up or peek at the story's dice.
class AverageDice final : public Director {
 public:
  int roll(int count, int sides) override { return count * (sides + 1) / 2; }
};

// Moves are programs, so the only way to learn what one does is to try it on a copy of the state.
class Rehearsal {
 public:
  Rehearsal(const World& world, State from) : state(std::move(from)), world_(world) {}

  // False unless the move is on offer and leaves the player in a room or on a map.
  bool play(const Action& action, Events* events = nullptr) {
    return is_offered(world_, state, action) &&
           run(world_, state, program_of(world_, action), {action.noun1, action.noun2}, dice_, changes_,
               events) &&
           takes_commands(world_, state);
  }

  void take_back() { revert(state, changes_); }

  State state;

 private:
  const World& world_;
  AverageDice dice_;
  Changes changes_;
};

}  // namespace faden
