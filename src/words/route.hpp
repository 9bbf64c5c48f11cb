#pragma once

#include "words/reading.hpp"

namespace faden {

// "go to …": a visited place, something in sight on a map, or a door to go through.
Meaning read_route(const Situation& situation, TokenSpan words);

// To the place that the player last left.
Meaning route_back(const Situation& situation);

}  // namespace faden
