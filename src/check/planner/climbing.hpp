#pragma once

#include <optional>
#include <span>

#include "check/planner/goal.hpp"

namespace faden::check {

// Hill climbing over whole plays, for a gamebook. Its numbers add up over many choices, which the relaxation
// cannot weigh. So this changes a choice or a roll of a known play, and keeps the change unless the play then
// stays farther from the target. With `must_win` it keeps only plays that win.
struct Ascent {
  Path play;                         // the best one, to go on from
  std::optional<std::size_t> moves;  // after which that meets the target
};
std::optional<Ascent> climb(const World& world, const Question& question, std::span<const Path> plays,
                            const Goal& goal, bool must_win, int tries, Random& random, Budget budget);

}  // namespace faden::check
