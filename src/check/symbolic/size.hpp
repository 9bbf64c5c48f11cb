#pragma once

#include <string>

#include "check/symbolic/graph.hpp"

namespace faden::check::symbolic {

// A lower bound on the real states that the graph's stand for.
double count_states(Graph& graph);

// Names the variables at which the largest diagram widens most, and says what would help.
std::string what_is_large(Graph& graph);

}  // namespace faden::check::symbolic
