#pragma once

#include <optional>

#include "odds/best_play.hpp"

namespace faden::odds {

struct Options {
  std::int64_t runs = 10'000;
  std::uint64_t seed = 1;
};

// A game at random that lasts longer counts as unfinished.
inline constexpr int most_random_moves = 1000;

struct Odds {
  Options options;
  std::optional<BestPlay> best;  // none without a winning ending
  Tally random;                  // of fewer games than `options.runs` if the time ran out
};

Odds find_odds(const World& world, const check::Limits& limits, const Options& options = {});

Tally play_at_random(const World& world, const check::Budget& budget, const Options& options = {});

// Whether the bounds are close enough, or there is nothing to win.
bool is_decided(const Odds& odds);

}  // namespace faden::odds
