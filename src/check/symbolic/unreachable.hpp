#pragma once

#include "check/inquiry.hpp"
#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// Rules out each site, item and claim's witness that no reachable abstract state allows.
void rule_out_unreachable(Inquiry& inquiry, Abstraction& abstraction);

// Proves open `always` and `never` claims on an abstraction that also keeps what they read.
void prove_claims(Inquiry& inquiry, Precision precision, const Budget& budget);

}  // namespace faden::check
