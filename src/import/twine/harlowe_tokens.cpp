#include "import/twine/harlowe_tokens.hpp"

#include <array>

#include "base/text.hpp"
#include "import/twine/markup.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Harlowe's names may have the letters of Latin-1.
std::size_t word_length(std::string_view text) {
  std::size_t length = name_length(text);
  while (text.substr(length).starts_with('\xC3')) length += 2 + name_length(text.substr(length + 2));
  return length;
}

Token string_token(std::string_view written) {
  std::string text;
  for (std::size_t at = 1; at + 1 < written.size(); ++at) {
    const bool escaped = written[at] == '\\';
    const char c = written[at += escaped ? 1 : 0];
    if (escaped && (c == 'u' || c == 'x')) return {Token::Type::other, written};
    text += escaped && (c == 'n' || c == 't') ? " \n"[c == 'n'] : c;
  }
  return {Token::Type::value, written, std::move(text)};
}

Token number_token(std::string_view source) {
  std::size_t length = name_length(source);
  if (length + 1 < source.size() && source[length] == '.' && is_digit(source[length + 1])) {
    length += 1 + name_length(source.substr(length + 1));
  }
  const std::string_view written = source.substr(0, length);
  if (const auto duration = duration_of(written)) return {Token::Type::value, written, *duration};
  const auto value = from_double(to_double(std::string(written)).value_or(0));
  if (!value || value == Constant{Nothing::not_a_number}) return {Token::Type::other, written};
  return {Token::Type::value, written, *value};
}

Token word_token(std::string_view written) {
  const std::string word = lower_case(written);
  if (word == "true" || word == "false") return {Token::Type::value, written, word == "true"};
  return {Token::Type::word, written};
}

Token next_token(std::string_view source, std::size_t at) {
  static constexpr std::array<std::string_view, 17> long_symbols{
      "===", "!==", "...", "==", "!=", "<=", ">=", "&&", "||",
      "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "=>"};
  std::string_view rest = source.substr(at);
  const char first = rest.front();
  if (is_possessive(source, at)) return {Token::Type::symbol, rest.substr(0, 2)};
  if (first == '"' || first == '\'') {
    const auto length = string_length(rest);
    return length ? string_token(rest.substr(0, *length)) : Token{Token::Type::symbol, rest};
  }
  if (is_digit(first)) return number_token(rest);
  const std::size_t sigil = first == '$' ? 1 : 0;
  if (const std::size_t length = word_length(rest.substr(sigil)); length > 0)
    return word_token(rest.substr(0, sigil + length));
  for (const std::string_view symbol : long_symbols) {
    if (rest.starts_with(symbol)) return {Token::Type::symbol, symbol};
  }
  return {Token::Type::symbol, first_characters(rest, 1)};
}

}  // namespace

std::size_t harlowe_variable_length(std::string_view text) {
  if (!text.starts_with('$') && (!text.starts_with('_') || text.starts_with("__"))) return 0;
  const std::string_view name = text.substr(1, word_length(text.substr(1)));
  return name.find_first_not_of("0123456789_") == std::string_view::npos ? 0 : 1 + name.size();
}

bool is_possessive(std::string_view text, std::size_t at) {
  if (at == 0 || !text.substr(at).starts_with("'s") || name_length(text.substr(at + 2, 1)) > 0) return false;
  return name_length(text.substr(at - 1, 1)) > 0 || static_cast<unsigned char>(text[at - 1]) >= 0x80 ||
         text[at - 1] == ')' || text[at - 1] == '"';
}

Tokens::Tokens(std::string_view source) {
  for (std::size_t at = 0; at < source.size();) {
    std::string_view rest = source.substr(at);
    if (rest.starts_with("<!--")) {
      at += std::min(rest.find("-->"), rest.size()) + 3;
    } else if (is_space(pop_character(rest))) {
      at = source.size() - rest.size();
    } else {
      Token& token = tokens_.emplace_back(next_token(source, at));
      if (token.type != Token::Type::value) token.key = lower_case(token.text);
      at += token.text.size();
    }
  }
  tokens_.emplace_back();
}

Token Tokens::take() {
  Token token = peek();
  if (!at_end()) ++at_;
  return token;
}

bool Tokens::take(std::string_view text) {
  if (!sees(text)) return false;
  ++at_;
  return true;
}

Expr Tokens::fail() {
  failed_ = true;
  at_ = tokens_.size() - 1;
  return {Op::unknown};
}

}  // namespace faden::twine
