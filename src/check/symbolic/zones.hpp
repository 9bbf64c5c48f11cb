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
Idling find_idling(Encoding& encoding, Encoder& sure);

// Lets a sure encoder take for granted that a move from the prompt comes after opening all that can be opened
// there.
void open_free_lids(Encoding& encoding, Encoder& sure, const Idling& idling);

// The zone of each location. Where the player can wait in all rooms of a zone that the invariant allows,
// they can surely walk between any two of those, whatever they hold, and change nothing by it.
std::vector<int> find_zones(Encoding& encoding, Encoder& sure, const Invariants& invariants,
                            const Idling& idling);

}  // namespace faden::check
