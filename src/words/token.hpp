#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace faden {

// A word without case and accents. "Tür" must meet both "tur" and "tuer", while "poet" must not meet "pot",
// so both spellings are kept.
struct Word {
  std::string plain;
  std::string spelled;  // with ae, oe and ue for the umlauts
};
using Words = std::vector<Word>;

Word word_of(std::string_view text);
inline bool same(const Word& a, const Word& b) { return a.plain == b.plain || a.spelled == b.spelled; }
bool same(const Words& a, const Words& b);
bool contains(const Words& words, const Word& word);

struct Token {
  enum class Kind : std::uint8_t { word, comma, stop };
  Kind kind = Kind::word;
  Word word{};
  std::string text{};       // as typed
  std::size_t end = 0;      // in the line
  Noun meant = Noun::none;  // set where the player has answered "Which?"
};
using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

// Hyphens part words and apostrophes are left out. Of other punctuation, only what parts commands is kept.
Tokens tokenize(std::string_view line);
Token token_of(std::string_view word);

// Without punctuation.
Words words_of(TokenSpan tokens);
inline Words words_of(std::string_view text) { return words_of(tokenize(text)); }

// The words as typed, with one blank between them.
std::string text_of(TokenSpan tokens);

}  // namespace faden
