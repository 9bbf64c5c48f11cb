#pragma once

#include <string>
#include <vector>

#include "odds/odds.hpp"

namespace faden::publish {

// It is solid up to `size.low`, and faint from there to `size.high`.
struct Bar {
  std::string label;
  odds::Chance size;
  std::string figure;
};

struct Chart {
  std::string heading;
  std::vector<Bar> bars{};
  std::vector<std::string> remarks{};  // such as how sure the figures are
};

// The odds for an author, as the terminal and the studio both show them.
std::vector<Chart> charts_of(const World& world, const odds::Odds& odds);

// As the source writes it.
std::string value_of(const World& world, odds::OpeningRoll roll);

}  // namespace faden::publish
