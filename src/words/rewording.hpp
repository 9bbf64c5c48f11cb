#pragma once

#include <vector>

#include "words/vocabulary.hpp"

namespace faden {

// What else the command may be in the language's grammar, the likeliest first: with its contractions spelled
// out, with its verb brought to the front, or with its nouns in another order.
std::vector<Tokens> rewordings(const Vocabulary& vocabulary, TokenSpan command);

}  // namespace faden
