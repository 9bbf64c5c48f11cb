#pragma once

#include "import/twine/program.hpp"
#include "import/twine/values.hpp"

namespace faden::twine {

// What is known of a variable over the whole story.
struct Usage {
  Spot at;        // where it is first met
  Values values;  // that it is given or read with, as far as they are followed
  bool is_read_unset = false;
  std::set<Integer> limits;  // the numbers that stand in a condition or an assignment with it
};
using Usages = std::map<std::string, Usage>;

struct Findings {
  Usages usages;
  bool has_news = false;  // something was added to `observed`
};

// In steps of a few nanoseconds. The time is not measured, so that a story is translated alike everywhere.
inline constexpr std::int64_t max_effort = 400'000'000;

// Follows all values through the story at once, by abstract interpretation. Marks the nodes as it goes. The
// less is left of `effort`, the sooner it gives up on a variable.
Findings follow_values(Program& program, Observed& observed, std::int64_t& effort);

// Drops the arms for values that never occur, gives each computed jump its targets, and lets the player
// decide the conditions that are not followed.
void settle(Program& program);

}  // namespace faden::twine
