#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/report.hpp"
#include "engine/game.hpp"

namespace faden::check {

struct CheckOptions {
  std::optional<int> forced_face{};
  std::vector<Game> recordings{};  // of the same story: what they reach need not be searched for
  // Told of the first dead end as soon as it is found, perhaps on another thread.
  std::function<void(const Finding&)> on_first_fault{};
};
Report check_story(const World& story, const Limits& limits, const CheckOptions& options = {});

// Picks the searches, and answers as well as the budget allows.
Evidence search(const World& world, const Question& question, const Budget& budget);

struct Solution {
  std::optional<std::vector<std::string>> lines;
  std::string undecided;  // without lines: why, or empty if there is proved to be no way
};
Solution solve_story(const World& world, const Limits& limits, std::optional<PlaceId> ending = {},
                     std::optional<int> forced_face = {});

}  // namespace faden::check
