#pragma once

#include <optional>
#include <vector>

#include "check/replay.hpp"
#include "check/report.hpp"
#include "check/strategy.hpp"

namespace faden::check {

// Tests what a lost state lacks: it puts back one thing at a time, and looks for a win. Nothing if no single
// thing is found to do. `before` is the state before the fatal move, if there is one.
std::optional<Cause> find_cause(const World& world, Strategy& strategy, const State* before,
                                const State& lost, std::optional<int> forced_face, Budget budget);

// The same for the clocks alone.
std::optional<Cause> find_clock(Strategy& strategy, const State& lost, Budget budget);

}  // namespace faden::check
