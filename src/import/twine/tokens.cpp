#include "import/twine/tokens.hpp"

#include <array>

#include "base/text.hpp"

namespace faden::twine {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_byte(char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; }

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

// Fractions, times such as "3s" and numbers beyond faden's are values that are not followed.
Token number_token(std::string_view source) {
  std::size_t length = name_length(source);
  if (length + 1 < source.size() && source[length] == '.' && is_digit(source[length + 1])) {
    length += 1 + name_length(source.substr(length + 1));
  }
  const std::string_view written = source.substr(0, length);
  const auto number = parse_integer(written);
  if (!number || *number > largest_number) return {Token::Type::other, written};
  return {Token::Type::value, written, *number};
}

Token word_token(std::string_view written) {
  if (written == "true" || written == "false") return {Token::Type::value, written, written == "true"};
  return {Token::Type::word, written};
}

Token next_token(std::string_view source, std::size_t at, Dialect dialect) {
  static constexpr std::array<std::string_view, 17> long_symbols{
      "===", "!==", "...", "==", "!=", "<=", ">=", "&&", "||",
      "++",  "--",  "+=",  "-=", "*=", "/=", "%=", "=>"};
  std::string_view rest = source.substr(at);
  const char first = rest.front();
  if (dialect == Dialect::harlowe && is_possessive(source, at))
    return {Token::Type::symbol, rest.substr(0, 2)};
  if (first == '"' || first == '\'') {
    const auto length = string_length(rest);
    return length ? string_token(rest.substr(0, *length)) : Token{Token::Type::symbol, rest};
  }
  if (is_digit(first)) return number_token(rest);
  if (first == '$' || is_name_byte(first)) return word_token(rest.substr(0, 1 + name_length(rest.substr(1))));
  for (const std::string_view symbol : long_symbols) {
    if (rest.starts_with(symbol)) return {Token::Type::symbol, symbol};
  }
  return {Token::Type::symbol, first_characters(rest, 1)};
}

}  // namespace

std::size_t name_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && is_name_byte(text[length])) ++length;
  return length;
}

std::size_t variable_length(std::string_view text) {
  const bool has_sigil = text.starts_with('$') || text.starts_with('_');
  if (!has_sigil || text.size() < 2 || std::isalpha(static_cast<unsigned char>(text[1])) == 0) return 0;
  return 1 + name_length(text.substr(1));
}

std::optional<std::size_t> string_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text.front()) return at + 1;
  }
  return std::nullopt;
}

bool is_possessive(std::string_view text, std::size_t at) {
  if (at == 0 || !text.substr(at).starts_with("'s") || name_length(text.substr(at + 2, 1)) > 0) return false;
  return is_name_byte(text[at - 1]) || text[at - 1] == ')' || text[at - 1] == '"';
}

Tokens::Tokens(std::string_view source, Dialect dialect) {
  for (std::size_t at = 0; at < source.size();) {
    std::string_view rest = source.substr(at);
    if (dialect == Dialect::sugarcube && (rest.starts_with("/*") || rest.starts_with("//"))) {
      const std::string_view end = rest[1] == '*' ? "*/" : "\n";
      at += std::min(rest.find(end, 2), rest.size()) + end.size();
    } else if (is_space(pop_character(rest))) {
      at = source.size() - rest.size();
    } else {
      tokens_.push_back(next_token(source, at, dialect));
      at += tokens_.back().text.size();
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
