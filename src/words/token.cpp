#include "words/token.hpp"

#include <algorithm>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden {
namespace {

bool is_one_of(char32_t character, std::u32string_view set) {
  return set.find(character) != std::u32string_view::npos;
}
bool is_apostrophe(char32_t character) { return is_one_of(character, U"'’ʼ`´"); }
bool is_figure(char32_t character) { return character >= '0' && character <= '9'; }

// Symbols such as emoji count, so that they can be names. The blocks of punctuation do not.
bool is_word_character(char32_t character) {
  if (character == '_' || is_letter_or_digit(character)) return true;
  const auto within = [&](char32_t low, char32_t high) { return character >= low && character <= high; };
  return character > 0xBF && !within(0x2000, 0x206F) && !within(0x3000, 0x303F) && !within(0xFEFF, 0xFF65);
}

char32_t peek_character(std::string_view text) { return text.empty() ? U' ' : pop_character(text); }

bool begins_with_thousands(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size()) == 3;
}

// Removes the word that `rest` begins with, if any. "-5", "3.5", "1,871" and "#name" are one word each.
void skip_word(std::string_view& rest) {
  for (char32_t last = ' '; !rest.empty();) {
    std::string_view after = rest;
    const char32_t character = pop_character(after);
    const char32_t next = peek_character(after);
    const bool first = last == ' ';
    const bool belongs =
        is_word_character(character) || (is_apostrophe(character) && !first && is_word_character(next)) ||
        (character == '.' && is_figure(last) && is_figure(next)) ||
        (character == ',' && is_figure(last) && begins_with_thousands(after)) ||
        (character == '-' && first && is_figure(next)) ||
        (character == '#' && (first || last == '#') && (next == '#' || is_word_character(next)));
    if (!belongs) return;
    rest = after;
    last = character;
  }
}

}  // namespace

Word word_of(std::string_view text) {
  std::string plain;
  std::string spelled;
  bool is_ascii = true;
  while (!text.empty()) {
    const char32_t character = plain_digit(to_lower(pop_character(text)));
    if (is_apostrophe(character) || character == '#') continue;
    is_ascii = is_ascii && character < 0x80;
    append_character(plain, character);
    append_character(spelled, character);
    if (is_one_of(character, U"äöü")) spelled += 'e';
  }
  if (is_ascii) return {std::move(plain), std::move(spelled)};
  return {fold_word(plain), fold_word(spelled)};
}

bool same(const Words& a, const Words& b) {
  return std::ranges::equal(a, b, [](const Word& x, const Word& y) { return same(x, y); });
}

bool contains(const Words& words, const Word& word) {
  return std::ranges::any_of(words, [&](const Word& other) { return same(other, word); });
}

Token token_of(std::string_view word) { return {.word = word_of(word), .text = std::string(word)}; }

Tokens tokenize(std::string_view line) {
  Tokens tokens;
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view from = rest;
    const bool follows_word = !tokens.empty() && tokens.back().kind == Token::Kind::word;
    const bool is_hyphen =
        rest.front() == '-' && follows_word && tokens.back().end + rest.size() == line.size();
    if (!is_hyphen) skip_word(rest);

    Token::Kind kind = Token::Kind::word;
    if (rest.size() == from.size()) {
      const char32_t mark = pop_character(rest);
      const bool asks_for_help = mark == '?' && tokens.empty();
      // The stop in "take .38" ends no command.
      const bool follows_blank = from.size() < line.size() && line[line.size() - from.size() - 1] == ' ';
      if (mark == '.' && follows_blank && is_figure(peek_character(rest))) continue;
      if (is_one_of(mark, U",，、")) {
        kind = Token::Kind::comma;
      } else if (!is_one_of(mark, U".;!?…。")) {
        continue;
      } else if (!asks_for_help) {
        kind = Token::Kind::stop;
      }
    }
    tokens.push_back(token_of(from.substr(0, from.size() - rest.size())));
    tokens.back().kind = kind;
    tokens.back().end = line.size() - rest.size();
  }
  return tokens;
}

Words words_of(TokenSpan tokens) {
  Words words;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::word) words.push_back(token.word);
  }
  return words;
}

std::string text_of(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && token.kind == Token::Kind::word) text += ' ';
    text += token.text;
  }
  return text;
}

}  // namespace faden
