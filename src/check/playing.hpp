#pragma once

#include <span>
#include <vector>

#include "check/inquiry.hpp"

namespace faden::check {

// The states of a recorded game, from the one after the opening.
using Recording = std::vector<Table<VarId, Value>>;

// Looks for a win in rooms, once with each kind of width search.
void find_way_by_novelty(Inquiry& inquiry, Budget budget);

// Shows by plays what can happen: the win first, and then each line, item and claim that is open.
void play(Inquiry& inquiry, std::span<const Recording> recordings, Budget budget);

}  // namespace faden::check
