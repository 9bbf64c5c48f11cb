#pragma once

#include <vector>

#include "odds/sampling.hpp"

namespace faden::odds {

// A game of a learnt policy that lasts longer is given up.
inline constexpr int most_learnt_moves = 1000;

// Finds a good way to play a story that has too many states to solve, by playing it until the budget's clock
// shows `until`. This is the actor-critic method. It proves nothing: only what the policy then wins counts.
// The walkthrough may need any luck. Without one, play at random must find the first wins.
Policy learn_policy(const World& world, const std::vector<Action>& walkthrough, double until,
                    check::Budget budget);

}  // namespace faden::odds
