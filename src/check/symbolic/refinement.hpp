#pragma once

#include "check/symbolic/lower_bound.hpp"

namespace faden::check {

// Those that most stories turn out to need. A light that might be in any zone would seem to light them all,
// and a key might be behind its own door.
void add_first_splits(const Model& model, const CausalGraph& causes, const Values& start,
                      const Budget& budget, Precision& precision);

// Each of the rest gives false if it leaves the precision as it is.

// Sets apart the zones from which an item can be fetched in none of these states in which a step needs it.
bool split_off_lasting_obstacles(Abstraction& abstraction, LowerBound& lower, Node states,
                                 Precision& precision);

// Makes all lids and wanderers exact, and takes all variables into the cone. False if they are.
bool refine_scenery(const Abstraction& abstraction, Precision& precision);

struct Bracket {
  Node upper;     // the abstract states that may be no dead end
  Node lower;     // those that surely are none
  Node winnable;  // those that can surely be won
  Node risky;     // those that are not sure to be won, and may lead to one
};

// Makes the precision finer where the bounds differ on these states. False if nothing is left to refine.
bool refine(Abstraction& abstraction, LowerBound& lower, Node doubts, const Bracket& bracket,
            Precision& precision);

}  // namespace faden::check
