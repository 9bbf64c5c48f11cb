#pragma once

#include <span>
#include <vector>

#include "check/inquiry.hpp"

namespace faden::check {

// The states of a recorded game, from the one after the opening.
using Recording = std::vector<Table<VarId, Value>>;

// Looks for a win in rooms with both kinds of width search, each through so many states.
void find_way_by_novelty(Inquiry& inquiry, const Budget& whole, int states);

// Shows by plays what can happen: the win first, and then each line, item and claim that is open.
void play(Inquiry& inquiry, std::span<const Recording> recordings, Budget budget);

}  // namespace faden::check
