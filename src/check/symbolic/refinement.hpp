#pragma once

#include "check/symbolic/lower_bound.hpp"

namespace faden::check {

// With all blocks relaxed, and the splits that most stories turn out to need.
Precision first_precision(const Model& model);

// Each of these gives false if it leaves the precision as it is.

// A light that might be in any zone would seem to light them all, and a key might be behind its own door.
bool split_tools_by_zones(const Abstraction& abstraction, Precision& precision);

// Sets apart the zones from which an item can be fetched in none of these states in which a step needs it.
bool split_off_lasting_obstacles(Abstraction& abstraction, LowerBound& lower, Node states,
                                 Precision& precision);

// Makes all lids and wanderers exact. False if they are.
bool refine_scenery(const Abstraction& abstraction, Precision& precision);

struct Bracket {
  Node upper;  // the abstract states that may be no dead end
  Node lower;  // those that surely are none
  Node risky;  // those that are not sure to be won, and may lead to one
};

// Makes the precision finer where the bounds differ on these states. False if nothing is left to refine.
bool refine(Abstraction& abstraction, LowerBound& lower, Node doubts, const Bracket& bracket,
            Precision& precision);

}  // namespace faden::check
