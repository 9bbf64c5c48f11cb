#pragma once

#include <vector>

#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// How a blow turns out may depend on what an abstract state does not tell, so that no single step is sure. An
// option is something that the player can surely do, with all that may come of it.
struct Option {
  Node offered;
  Node relation;
};

// Each choice, and each part of a move after the first, with all dice at their least and at their most.
std::vector<Option> options_of(Abstraction& abstraction);

// The target, with the `states` from which options lead into it whatever comes of them.
Node attractor(Abstraction& abstraction, std::span<const Option> options, Node target, Node states);

}  // namespace faden::check
