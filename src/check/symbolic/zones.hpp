#pragma once

#include <vector>

#include "check/symbolic/invariants.hpp"

namespace faden::check {

// How the rest of a move can surely pass with nothing changed: each block is skipped or does nothing, and no
// `whenever` fires. These are sets of states with their room.
struct Idling {
  Node to_prompt;      // those from which it can
  Node after_waiting;  // those that a move which does nothing passes, if it began with the same variables
  Node can_wait;       // those in which such a move can come back to the prompt, whatever `control` is
};

// Where the player can wait in all rooms of a *zone* that the invariant allows, they can surely walk between
// any two of those, whatever they hold, and change nothing by it.
struct Zoning {
  Invariants invariants;
  Idling idling;
  // A sure one, for which a move from the prompt comes after opening all that can be opened there.
  Encoder any_hands;
  std::vector<int> zones;  // by location; `hidden` where the player never is

  std::vector<std::set<Location>> rooms_by_zone() const;
};

// `steps` are those of the model's transitions.
Zoning find_zoning(Encoding& encoding, std::span<const Node> steps);

}  // namespace faden::check
