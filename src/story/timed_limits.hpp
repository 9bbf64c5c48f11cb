#pragma once

#include "check/budget.hpp"

namespace faden::story {

// Limits with a clock that starts now, and a second thread.
check::Limits timed_limits(double seconds);

}  // namespace faden::story
