#include "import/twine/javascript_tokens.hpp"

#include <array>
#include <cstdlib>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

using JsType = JsToken::Type;

std::size_t js_word_length(std::string_view text) {
  std::string_view rest = text;
  for (std::string_view next = rest; !next.empty(); rest = next) {
    const char32_t character = pop_character(next);
    if (!is_letter_or_digit(character) && character != '_' && character != '$') break;
  }
  return text.size() - rest.size();
}

// Appends what the escape at the start of the text stands for, and gives its length.
std::size_t read_escape(std::string_view text, std::string& into) {
  if (text.size() < 2) return 1;
  const char sign = text[1];
  if (sign == 'u' || sign == 'x') {
    const bool has_braces = text.substr(2).starts_with('{');
    const std::string digits(has_braces ? text.substr(3, std::min<std::size_t>(text.find('}') - 3, 6))
                                        : text.substr(2, sign == 'u' ? 4 : 2));
    const auto code = static_cast<char32_t>(std::strtoul(digits.c_str(), nullptr, 16));
    append_character(into,
                     (code >= 0xD800 && code < 0xE000) || code > 0x10FFFF || code < '\n' ? U'\uFFFD' : code);
    return std::min(text.size(), digits.size() + (has_braces ? 4 : 2));
  }
  if (sign == 'n') into += '\n';
  if (sign == 't') into += ' ';
  if (std::string_view("ntrbfv0\n").find(sign) == std::string_view::npos) into += sign;
  return 2;
}

JsToken js_string(std::string_view text) {
  std::string value;
  std::size_t at = 1;
  while (at < text.size() && text[at] != text.front() && text[at] != '\n') {
    if (text[at] == '\\') {
      at += read_escape(text.substr(at), value);
    } else {
      value += text[at++];
    }
  }
  if (at >= text.size() || text[at] == '\n') return {JsType::wrong, text};
  return {.type = JsType::value, .text = text.substr(0, at + 1), .value = std::move(value)};
}

JsToken js_number(std::string_view text) {
  std::size_t length = js_word_length(text);
  if (text.substr(length).starts_with('.')) length += 1 + js_word_length(text.substr(length + 1));
  const bool has_sign = length + 1 < text.size() && (text[length] == '-' || text[length] == '+') &&
                        (text[length - 1] == 'e' || text[length - 1] == 'E') && text.find_first_of("xX") != 1;
  if (has_sign) length += 1 + js_word_length(text.substr(length + 1));
  const std::string written(text.substr(0, length));
  char* end = nullptr;
  const auto value = from_double(std::strtod(written.c_str(), &end));
  if (*end == '\0' && value) return {.type = JsType::value, .text = text.substr(0, length), .value = *value};
  const bool is_number = *end == '\0' || std::string_view("_nbBoO").find(*end) != std::string_view::npos;
  return {is_number ? JsType::opaque : JsType::wrong, text.substr(0, length)};
}

JsToken js_regular_expression(std::string_view text) {
  bool in_class = false;
  for (std::size_t at = 1; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '/' && !in_class)
      return {JsType::opaque, text.substr(0, at + 1 + js_word_length(text.substr(at + 1)))};
    in_class = text[at] == '[' || (in_class && text[at] != ']');
  }
  return {JsType::wrong, text};
}

JsToken js_token(std::string_view text, bool expects_operand) {
  static constexpr std::array<std::string_view, 33> symbols{
      ">>>=", "===", "!==", "...", "**=", "<<=", ">>=", ">>>", "&&=", "||=", "?\?=",
      "==",   "!=",  "<=",  ">=",  "&&",  "||",  "??",  "?.",  "++",  "--",  "+=",
      "-=",   "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "=>",  "**",  "<<",  ">>"};
  const auto is_digit_at = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  const char first = text.front();
  if (first == '"' || first == '\'') return js_string(text);
  if (first == '`') return {JsType::template_start, text.substr(0, 1)};
  if (first == '/' && expects_operand) return js_regular_expression(text);
  if (is_digit_at(first == '.' ? 1 : 0)) return js_number(text);
  if (const std::size_t length = js_word_length(text.substr(first == '#' ? 1 : 0)); length > 0)
    return {JsType::word, text.substr(0, length + (first == '#' ? 1 : 0))};
  for (const std::string_view symbol : symbols) {
    if (text.starts_with(symbol) && (symbol != "?." || !is_digit_at(2))) return {JsType::symbol, symbol};
  }
  return {JsType::symbol, first_characters(text, 1)};
}

}  // namespace

JsToken js_token_at(std::string_view source, std::size_t at, bool expects_operand) {
  const std::size_t from = at;
  while (at < source.size()) {
    std::string_view rest = source.substr(at);
    if (rest.starts_with("/*") || rest.starts_with("//")) {
      const std::string_view end = rest[1] == '*' ? "*/" : "\n";
      at = std::min(source.size(), at + std::min(rest.find(end, 2), rest.size()) + end.size());
      continue;
    }
    const char32_t character = pop_character(rest);
    if (!is_space(character) && character != U'\uFEFF' && character != U'\u00A0') break;
    at = source.size() - rest.size();
  }
  JsToken token = at < source.size() ? js_token(source.substr(at), expects_operand) : JsToken{};
  token.start = at;
  token.end = at + token.text.size();
  token.starts_line = source.substr(from, at - from).find('\n') != std::string_view::npos;
  return token;
}

JsToken js_template_part(std::string_view source, std::size_t at) {
  std::string value;
  while (at < source.size()) {
    const std::string_view rest = source.substr(at);
    if (rest.starts_with('`') || rest.starts_with("${")) {
      const std::string_view closer = rest.substr(0, rest.front() == '`' ? 1 : 2);
      return {JsType::value, closer, at, at + closer.size(), false, std::move(value)};
    }
    if (rest.front() != '\\') value += rest.front();
    at += rest.front() == '\\' ? read_escape(rest, value) : 1;
  }
  return {JsType::wrong};
}

}  // namespace faden::twine
