#pragma once

#include "check/report.hpp"

namespace faden::publish {

// Adds a note if the story can be won, but a short look proves that the best play seldom does.
void note_long_odds(const World& world, const check::Limits& limits, check::Report& report);

}  // namespace faden::publish
