#pragma once

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// Bounds the winnable states from both sides, and refines the abstraction where the bounds differ. It adds
// the dead ends that it can show by a play, and what it proves out of reach. True if there are no others,
// apart from the timing of the relaxed blocks. `precision` keeps the items that had to be made exact.
struct Judgement {
  bool is_complete = false;
  bool needs_rewinds = false;  // some state is winnable only with a clock put back
  double states = 0;           // a rough count of the reachable ones
};
Judgement judge_dead_ends(Inquiry& inquiry, Precision& precision, Budget budget);

}  // namespace faden::check
