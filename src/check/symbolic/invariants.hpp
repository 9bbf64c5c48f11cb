#pragma once

#include <set>
#include <vector>

#include "check/diagrams/encoder.hpp"

namespace faden::check {

class Abstraction;

// Finds sets that hold every state of play, each by a forward search of a small slice of the variables.
class Invariants {
 public:
  explicit Invariants(Abstraction& abstraction);

  // Where the player can be, and with that the lights and bags, and each wanderer.
  Node of_details();
  // Where a loose item can really be, with its location in this slot.
  Node of_item(const LooseItem& item, int slot);

 private:
  void show_with_causes(Slots& slots, const std::set<VarId>& variables) const;
  Node search(const Slots& slots);

  Abstraction& a_;
  const Model& model_;
  Slots ways_;                       // the position, and what decides how it changes
  std::vector<Node> way_relations_;  // by transition
  std::set<VarId> unconstrained_;    // these may start with any value
};

}  // namespace faden::check
