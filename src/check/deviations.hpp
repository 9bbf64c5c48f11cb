#pragma once

#include "check/inquiry.hpp"

namespace faden::check {

// Tries each command along the known win, and adds as fatal those after which even the relaxation cannot win,
// with all clocks put back. That finds the plain faults long before the proof does, and where it fails.
void find_fatal_deviations(Inquiry& inquiry, Budget budget);

}  // namespace faden::check
