#pragma once

#include <string>

#include "check/evidence.hpp"

namespace faden::check {

// Why no win is reached, given all that a complete search did reach: the line nearest to a winning ending
// that play never gets past, and what that line needs. `state` is where the search began, if that was not the
// opening.
std::string nearest_obstacle(const World& world, const Evidence& coverage, const State* state);

// As an author knows them.
std::string label_of(const Place& place);
std::string label_of(const Variable& variable);

}  // namespace faden::check
