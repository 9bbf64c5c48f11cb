#pragma once

#include <optional>

#include "check/inquiry.hpp"

namespace faden::check {

// Leaving some out makes a small story go the way of a large one.
struct Methods {
  bool exhausts = true;
  bool makes_timing_exact = true;
  bool tells_all_states_of_a_book = true;
  bool tries_deviations = true;
};

// Shows on diagrams what cannot happen. Gives a rough count of the states, if it comes to one.
std::optional<double> prove(Inquiry& inquiry, Methods methods, Budget budget);

}  // namespace faden::check
