#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "words/reading.hpp"

// Finds the words of one command: in a line that may hold several, or in a question and its answer.
namespace faden {

struct Sentence {
  Tokens tokens{};          // empty only if the line has no word
  std::string_view text{};  // as typed
  std::string_view rest{};  // the later commands, or empty
};
Sentence first_sentence(const Situation& situation, std::string_view line);

// The command that was asked about, completed. Nothing if the reply is a new command instead.
std::optional<Tokens> with_answer(const Situation& situation, const Asking& asked, TokenSpan reply);

// The name after a `save` or `load` that ends at the byte `from`. It is the rest of the line, dots and all.
std::string argument_in(const Vocabulary& vocabulary, std::string_view line, std::size_t from);

}  // namespace faden
