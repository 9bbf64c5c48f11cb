#pragma once

#include <map>
#include <vector>

#include "check/ratchet/envelope.hpp"

namespace faden::check::ratchet {

// Shows that states are never reached, by envelopes that follow only the few levels that make them hopeless.
class Refuter {
 public:
  // Each envelope follows the `frame`.
  Refuter(Atlas& atlas, Envelope& envelope, std::vector<int> frame);

  // An envelope that lacks this state. `hopeful` are the states at its vertex that need no refuting.
  const Sets* envelope_without(int vertex, const symbolic::Point& state, Set hopeful, const Sets& known);

  // The levels beyond the frame whose values keep the state from being hopeful, whatever the others are.
  std::vector<int> culprits(const symbolic::Point& state, Set hopeful);

 private:
  Atlas& atlas_;
  symbolic::Diagrams& diagrams_;
  Envelope& envelope_;
  std::vector<int> frame_;
  std::map<std::vector<int>, Sets> envelopes_;  // by what they follow besides
};

}  // namespace faden::check::ratchet
