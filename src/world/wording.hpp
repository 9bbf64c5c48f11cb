#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"
#include "world/message.hpp"
#include "world/program.hpp"

// The text of a built-in message, as a language or a story words it. docs/messages.md has the syntax.
namespace faden {

// Plain words, `{item:the acc}` or `{count?move|moves}`.
struct WordingPart {
  std::string words{};
  std::string placeholder{};  // empty for plain words
  Style style{};
  GrammarCase grammar_case = GrammarCase::nom;
  Article article = Article::none;
  std::vector<std::string> variants{};  // of which the argument's number and gender choose one
};
using WordingParts = std::vector<WordingPart>;

Result<WordingParts> parse_wording(Message message, std::string_view text);

std::optional<GrammarCase> find_grammar_case(std::string_view keyword);
std::string_view name_of(GrammarCase grammar_case);

}  // namespace faden
