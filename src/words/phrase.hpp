#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/action.hpp"
#include "words/parser.hpp"

namespace faden {

class Vocabulary;

// Finds what a player would type. Make one for a World, which must outlive it, and ask it often.
class Phraser {
 public:
  explicit Phraser(const World& world);

  // A line that a fresh Parser reads in this state as this action and no more. The action must be on offer.
  // A choice that asks for text needs a second line, which is not part of this.
  // Empty if no line gives the action, as for an `answer` that an earlier one hides.
  std::string phrase(const State& state, const Action& action);

 private:
  std::string first_that_reads(const std::vector<std::string>& lines, const State& state,
                               const Action& action);

  const World* world_;
  Parser parser_;
  std::shared_ptr<const Vocabulary> vocabulary_;
};

// In English, to follow "after" in a finding: `going west`, `"drop oil"`, `choosing "Run"`.
// `state` is the one before the action.
std::string describe(const World& world, const State& state, const Action& action);

}  // namespace faden
