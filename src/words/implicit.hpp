#pragma once

#include <optional>

#include "engine/action.hpp"

namespace faden {

// The move that the story's `implicit` line puts before this one: opening a door, or taking what it needs.
std::optional<Action> implied_by(const World& world, const State& state, const Action& action);

// `lock X` or `unlock X`, with X's key if that is in hand. Any other action stays as it is.
Action with_own_key(const World& world, const State& state, Action action);

}  // namespace faden
