#pragma once

#include <map>

#include "odds/chance.hpp"
#include "odds/sampling.hpp"

namespace faden::odds {

// The chance of a win for a player who knows the story and the state, but not the next roll.
struct BestPlay {
  Chance chance;  // as `proved`, unless `games` give a better lower bound
  Chance proved;
  std::map<OpeningRoll, Chance> by_roll{};
  Tally games{};           // of the best policy that was found; there may be none
  bool is_learnt = false;  // that policy, so there may be a better one
  check::Stop stop = check::Stop::none;
};

BestPlay best_play(const World& world, const check::Budget& budget);

// Only what enumerating proves in this budget.
Chance enumerated_chance(const World& world, const check::Budget& budget);

}  // namespace faden::odds
