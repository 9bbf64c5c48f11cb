#pragma once

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// Rules out each site, item and claim's witness that no reachable abstract state allows.
void rule_out_unreachable(Inquiry& inquiry, Abstraction& abstraction);

// An open `always` or `never` mostly holds, and an open line is mostly reached.
enum class Questions : bool { invariants, all };

// The same, on an abstraction that also keeps what the open questions read.
void rule_out_by_watching(Inquiry& inquiry, Questions questions, Precision precision, const Budget& budget);

}  // namespace faden::check
