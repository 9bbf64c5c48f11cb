#pragma once

#include "check/evidence.hpp"

namespace faden::check {

// Whether turns change something, so that walking is not free and the symbolic search may not end, in a story
// that the ratchet can take.
bool suits_ratchet(const World& world, const Question& question);

// On one thread the ratchet shows what cannot happen, and on the other the guided search shows what can.
// Unless that adds up to a whole proof, the first goes on with the other proofs, and the second looks for
// faults. It needs `Limits::in_parallel`.
Evidence prove_jointly(const World& world, const Question& question, const Budget& budget);

}  // namespace faden::check
