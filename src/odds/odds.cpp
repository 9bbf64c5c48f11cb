#include "odds/odds.hpp"

#include "check/usage.hpp"

namespace faden::odds {

Odds find_odds(const World& world, const check::Limits& limits, const Options& options) {
  const check::Budget budget = check::Budget(limits).share(0.97);  // The rest is for freeing the memory.
  const bool has_win = check::has_winning_ending(world);
  Odds odds{.options = options, .random = play_at_random(world, budget.share(has_win ? 0.5 : 1), options)};
  if (has_win) odds.best = best_play(world, budget);
  return odds;
}

Tally play_at_random(const World& world, const check::Budget& budget, const Options& options) {
  return sample(world, choose_at_random, {options.runs, options.seed, most_random_moves}, budget);
}

bool is_decided(const Odds& odds) { return !odds.best || odds.best->chance.width() <= close_enough; }

}  // namespace faden::odds
