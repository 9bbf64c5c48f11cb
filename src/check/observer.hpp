#pragma once

#include <functional>
#include <vector>

#include "check/model/moves.hpp"
#include "check/outcomes.hpp"

namespace faden::check {

// Notes what a state of real play shows: the items in sight, the claims that it settles, and the prose that
// looking round and idle moves reach.
class Observer {
 public:
  Observer(const World& world, Moves& moves, Outcomes& outcomes, Evidence& evidence);

  // Calls `witness` with each claim for which this is the first such state. `outcomes` marks the sites.
  void observe(State& state, bool tries_idle_moves, const std::function<void(std::size_t)>& witness);

 private:
  const World& world_;
  Moves& moves_;
  Outcomes& outcomes_;
  Evidence& evidence_;
  std::vector<ItemId> unseen_items_;
  std::vector<std::size_t> open_claims_;
  std::vector<Action> actions_;
};

}  // namespace faden::check
