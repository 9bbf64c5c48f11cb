#pragma once

#include <vector>

#include "check/model/moves.hpp"
#include "odds/transitions.hpp"

namespace faden::odds {

// One way in which the story can begin.
struct Opening {
  Branch branch;
  check::StateIndex rolled;  // for `StateSpace::opening_state`, unless the branch leads to `unknown`
};

// Numbers the states of a story as they are met. Those that differ only in dead variables share a number.
class StateSpace {
 public:
  StateSpace(const World& world, const check::Budget& budget);

  const std::vector<Opening>& openings() const { return openings_; }
  const State& opening_state(const Opening& opening);

  Node number_of(const State& state);
  Node size() const { return first_state + states_.size(); }
  std::size_t bytes() const { return states_.bytes() + rolled_.bytes(); }

  // Goes to this state. The next three are about it.
  void enter(Node node);
  const std::vector<Action>& actions();
  bool is_offered(const Action& action) const { return faden::is_offered(world_, state_, action); }
  const Distribution& outcomes(const Action& action);

 private:
  const check::Key& live_bits(PlaceId place);
  Node number_of_key(const State& state);  // which `key_` holds

  const World& world_;
  check::Packer packer_;
  Table<PlaceId, Table<VarId, bool>> live_;
  Table<PlaceId, check::Key> live_bits_;  // found when first needed
  check::StateStore states_;
  check::StateStore rolled_;  // after the opening, with the dead variables
  std::vector<Opening> openings_;
  check::Moves moves_;
  Transitions transitions_;

  State state_;
  check::Key entered_;
  check::Key key_;
  std::vector<Action> actions_;
};

}  // namespace faden::odds
