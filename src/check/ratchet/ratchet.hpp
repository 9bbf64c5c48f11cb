#pragma once

#include "check/ratchet/assurance.hpp"

namespace faden::check {

// Proves that no player can get stuck: from every state that may be reached, the player can win, or gain
// something that is never lost again. docs/ratchet.md has the argument. The win only says what to try.
Assurance prove_by_ratchet(const World& world, const Question& question, const Starts& starts,
                           const Relaxation& relaxation, const Path& win, Budget budget);

}  // namespace faden::check
