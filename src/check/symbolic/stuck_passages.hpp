#pragma once

#include "check/inquiry.hpp"

namespace faden::check {

// In a story without rooms a dead end is a state that cannot end, and that needs no forward search: it finds
// all such states backward from the endings, and asks whether play reaches one. It adds a fatal move for each
// passage in which a player can be stuck. True if there is no other.
bool judge_passages(Inquiry& inquiry, Budget budget);

// Whether no move's jumps go round for ever, but for those in the evidence. It adds those that it finds.
bool judge_loops(Inquiry& inquiry, Budget budget);

}  // namespace faden::check
