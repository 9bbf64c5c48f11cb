#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/evidence.hpp"
#include "check/report.hpp"

namespace faden::check {

// Picks the searches, and answers as well as the limits allow.
Evidence search(const World& world, const Question& question, const Budget& budget);

Report check_story(const World& story, const Limits& limits, std::optional<int> forced_face = {});

struct Solution {
  std::optional<std::vector<std::string>> lines;
  std::string undecided;  // without lines: why, or empty if there is proved to be no way
};
Solution solve_story(const World& world, const Limits& limits, std::optional<PlaceId> ending = {},
                     std::optional<int> forced_face = {});

}  // namespace faden::check
