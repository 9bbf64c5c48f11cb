#pragma once

#include <vector>

#include "check/diagrams/encoder.hpp"

namespace faden::check {

// By block: whether the player may choose when it runs.
using Relaxed = std::vector<bool>;

// A variable that changes as turns pass, and that an abstraction treats as a detail. Values count from its
// lowest.
struct Timed {
  int first = 0;             // those from here on are not told apart
  std::vector<bool> occurs;  // by value
  bool operator==(const Timed&) const = default;
};
using TimedVariables = std::map<VarId, Timed>;

// The clocks, lights and wanderers of the blocks that are not relaxed, and whatever wanders on a map.
TimedVariables timed_variables(const Model& model, const Relaxed& relaxed, const Values& start,
                               const std::function<bool(VarId, Number)>& may_occur);

// What that adds to play: a turn may pass without these blocks, and their clocks may be put back, with the
// lights that they put out. It only adds states and wins.
std::vector<Node> timing_relations(const Model& model, Forest& forest, Encoder& encoder,
                                   const Relaxed& relaxed);

// A long count costs a search one step for each value. But a relaxed clock can be put back, and then counted
// up to any value before the first at which more happens. This is the step with such a jump in place of
// counting. It is real where the player can make the step again and again.
Node accelerated(const Model& model, Forest& forest, Encoder& encoder, const Clock& clock, Node step);

}  // namespace faden::check
