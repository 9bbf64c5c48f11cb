#pragma once

#include <functional>

#include "check/evidence.hpp"
#include "check/report.hpp"

namespace faden::check {

// Searches on from a dead state, so that a finding can say what is missing there. It may give up.
using CoverageFrom = std::function<Evidence(const State&)>;

// Replays and words what a search found. This is the one place that decides what counts as proved.
// If `coverage` saw all states, play reaches nothing that it does not.
Report write_report(const World& world, const Question& question, const Evidence& evidence,
                    const Evidence& coverage, const CoverageFrom& coverage_from);

// Why a search is not complete, and what would help.
std::string why_undecided(const Evidence& evidence);

}  // namespace faden::check
