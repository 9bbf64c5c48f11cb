#pragma once

#include "words/reading.hpp"

// What the parser answers by itself, where the story has no move for a command.
namespace faden {

Answer default_answer(const Situation& situation, const CommonVerb& verb, Noun first, Noun second);

// For a command that fits no phrase: one that gives somebody an order, or is done to oneself.
std::optional<Answer> last_resort(const Situation& situation, TokenSpan command);

// Whether the word that is complained of is one that the description of the place or recent prose uses.
bool is_mere_scenery(const Situation& situation, TokenSpan command, const Complaint& complaint);

void add_prose(const Events& events, std::vector<TextId>& prose);

}  // namespace faden
