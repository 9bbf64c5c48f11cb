#pragma once

#include <vector>

#include "check/report.hpp"
#include "check/strategy.hpp"

namespace faden::check {

// The faults that the evidence proves, in the order in which a player is likely to meet them, and grouped by
// cause. Without a strategy the causes are not looked for.
std::vector<Fault> find_faults(const World& world, const Question& question, const Evidence& evidence,
                               Strategy* strategy, const Budget& budget);

// Whether the path plays, and runs into nothing that an import left out.
bool passes_no_gap(const World& world, const Question& question, const Path& path);

}  // namespace faden::check
