#pragma once

#include "check/evidence.hpp"
#include "check/symbolic/reductions.hpp"

namespace faden::check {

// Searches sets of states: forward from the start, then backward from the wins within what was reached.
// It finds all that the exhaustive search would, or nothing if the budget runs out. Its paths may have
// detours.
Evidence search_symbolically(const World& world, const Question& question, Budget budget,
                             symbolic::Reductions reductions = {});

}  // namespace faden::check
