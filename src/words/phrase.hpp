#pragma once

#include <string>

#include "engine/action.hpp"
#include "words/parser.hpp"

namespace faden {

// Finds what a player would type. Make one for a World, which must outlive it, and ask it often.
class Phraser {
 public:
  explicit Phraser(const World& world) : world_(&world), parser_(world) {}

  // A line that a fresh Parser reads in this state as this action and no more. The action must be on offer.
  // A choice that asks for text needs a second line, which is not part of this.
  // Empty if no line gives the action, as for an `answer` that an earlier one hides.
  std::string phrase(const State& state, const Action& action);

 private:
  bool reads_as(const std::string& line, const State& state, const Action& action);

  const World* world_;
  Parser parser_;
};

// In English, to follow "after" in a finding: `going west`, `"drop oil"`, `choosing "Run"`.
// `state` is the one before the action.
std::string describe(const World& world, const State& state, const Action& action);

}  // namespace faden
