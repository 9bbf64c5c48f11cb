#pragma once

#include "check/findings.hpp"

namespace faden::check {

// The one place that decides what is proved. Each path is played through the engine before it is shown.
Report write_report(const World& world, const Question& question, const Evidence& evidence,
                    Strategy* strategy, const Budget& budget);

}  // namespace faden::check
