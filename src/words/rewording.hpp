#pragma once

#include <vector>

#include "words/reading.hpp"

namespace faden {

// What else the command may be in the language's grammar, the likeliest first: with its contractions spelled
// out and its idle words left out, with its verb brought to the front, with its nouns in another order, with
// a thing for its part, with the usual word for its verb, or without its tool.
std::vector<Tokens> rewordings(const Situation& situation, TokenSpan command);

}  // namespace faden
