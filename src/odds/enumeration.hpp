#pragma once

#include <map>

#include "odds/interval_iteration.hpp"
#include "odds/sampling.hpp"
#include "odds/state_space.hpp"

namespace faden::odds {

// The exact way to the odds: builds the story's decision process breadth first, and solves as much as it has.
class Enumeration {
 public:
  Enumeration(const World& world, const check::Budget& budget) : world_(world), space_(world, budget) {}

  // Goes on where it stopped. True once it has every state.
  bool explore(check::Budget& budget);
  void solve(check::Budget budget) { solution_ = odds::solve(mdp_, budget); }

  // How often it wins to make these moves whatever the dice do, leaving out those that are not on offer.
  // The states on the way are explored too, if `explore` gets to them.
  double chance_of_following(const std::vector<Action>& plan, check::Budget budget);

  // The rest is from the last `solve`.
  Chance chance() const;
  // Given each of the values that the opening's dice can give these variables.
  std::map<OpeningRoll, Chance> chances_by_roll(const std::vector<VarId>& rolled);
  // Gives up where it knows no way to win. It uses this object, so it is for one thread.
  Policy policy();

  // The author's variables that the opening rolls, but for those that a later one repeats.
  std::vector<VarId> rolled_variables();

 private:
  const World& world_;
  StateSpace space_;
  Mdp mdp_;
  Solution solution_;
};

}  // namespace faden::odds
