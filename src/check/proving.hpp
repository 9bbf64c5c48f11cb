#pragma once

#include <optional>

#include "check/symbolic/unreachable.hpp"

namespace faden::check {

// Leaving some out makes a small story go the way of a large one.
struct Methods {
  bool exhausts = true;
  bool makes_timing_exact = true;
  bool tells_all_states_of_a_book = true;
  bool tries_deviations = true;
};

struct Proof {
  std::optional<double> states;        // a rough count, if it comes to one
  std::optional<Precision> precision;  // at which a story with rooms was judged
};

// Shows on diagrams what cannot happen.
Proof prove(Inquiry& inquiry, Methods methods, Budget budget);

}  // namespace faden::check
