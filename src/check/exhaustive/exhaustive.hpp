#pragma once

#include <cstddef>
#include <cstdint>

#include "check/evidence.hpp"

namespace faden::check {

// Visits every state through the engine, breadth first, so its paths are shortest. It is the oracle for the
// other searches. Cut short, it still reports the dead ends that lie wholly in what it saw.
Evidence search_exhaustively(const World& world, const Question& question, Budget budget,
                             std::size_t most_states = SIZE_MAX);

}  // namespace faden::check
