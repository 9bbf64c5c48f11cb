#pragma once

#include "words/reading.hpp"

namespace faden {

// "go to …": a visited place, something in sight on a map, or a door to go through.
Meaning read_route(const Situation& situation, TokenSpan words);

// To the place that the player last left.
Meaning route_back(const Situation& situation);

// "enter van", for a neighbouring place that need not be known, and "leave van".
Meaning go_in(const Situation& situation, TokenSpan words);
Meaning go_out(const Situation& situation, TokenSpan words);

// The open page's choice that closes it and does nothing else.
Meaning leave_page(const Situation& situation);

}  // namespace faden
