#pragma once

#include "check/evidence.hpp"

// For stories in which no search can visit every state. docs/guided-search.md has the method.
namespace faden::check {

// Finds a win and, for `Aim::everything`, claim witnesses and dead ends. All that it reports is proved, but
// there may be more. It sets `saw_all_states` only for `Aim::win`, where it has proved that there is no win.
Evidence search_guided(const World& world, const Question& question, Budget budget);

// Marks every site and item that play can reach, and perhaps more; it gives no paths. `saw_all_states` is
// false if it had to give up, and has then marked them all.
Evidence relaxed_coverage(const World& world, const Question& question, Budget budget);

}  // namespace faden::check
