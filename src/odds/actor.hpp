#pragma once

#include <vector>

#include "odds/linear_model.hpp"
#include "odds/playout.hpp"

namespace faden::odds {

struct Decision {
  struct Option {
    std::uint32_t key;
    float probability;
  };
  Features features;
  PlaceId place{};
  std::vector<Option> options;  // one for each action
  std::size_t chosen = 0;
};

// A policy that can learn. It gives each move a preference that depends on the state, and draws by their
// softmax.
class Actor {
 public:
  explicit Actor(const World& world);

  // With `resolve` above 1 it keeps more closely to what it prefers.
  void decide(Playout& game, const std::vector<Action>& actions, float resolve, Decision& decision);

  // Makes the chosen move likelier by how much better than expected it turned out. `curiosity` is a reward
  // for entropy, which keeps the other moves from dying out before they were tried enough.
  void reinforce(const Decision& decision, float advantage, float curiosity);

 private:
  const World* world_;
  std::vector<VarId> variables_;  // that can steer play
  LinearModel preferences_;
  std::vector<std::uint64_t> made_;  // since the last roll: hashes of a state and its move
};

}  // namespace faden::odds
