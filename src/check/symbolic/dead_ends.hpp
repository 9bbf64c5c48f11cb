#pragma once

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// With `only_if_clean`, it gives up as soon as a dead end seems possible.
enum class Effort : bool { only_if_clean, full };

// Bounds the winnable states from both sides, and refines `precision` where the bounds differ. It adds the
// dead ends that it can show by a play, and what it proves out of reach. If there are no other dead ends,
// apart from the timing of the relaxed blocks, it gives a rough count of the states.
std::optional<double> judge_dead_ends(Inquiry& inquiry, Precision& precision, Effort effort, Budget budget);

}  // namespace faden::check
