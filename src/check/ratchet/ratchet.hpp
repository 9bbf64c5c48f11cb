#pragma once

#include "check/evidence.hpp"

// The searches for large stories with tile maps. docs/ratchet.md has the argument.
namespace faden::check {

// Whether the story is such a one, can be won by design, has no gap, and changes something in its turns.
bool suits_ratchet(const World& world, const Question& question);

// For a win, or from a given state, it only searches; the proof is for everything from the opening.
Evidence prove_by_ratchet(const World& world, const Question& question, const Budget& budget);

}  // namespace faden::check
