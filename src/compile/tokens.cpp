#include "compile/tokens.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "compile/guesses.hpp"

namespace faden::compiler {
namespace {

using Kind = Token::Kind;

bool is_name_character(char32_t character) {
  const bool is_invisible = character == 0xAD || character == 0x200C || character == 0x200D;
  return character == '_' || is_invisible || is_letter_or_digit(character);
}

std::string_view leading_name(std::string_view text) {
  std::size_t length = 0;
  for (std::string_view rest = text; !rest.empty() && is_name_character(pop_character(rest));) {
    length = text.size() - rest.size();
  }
  return text.substr(0, length);
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

Kind kind_of_word(std::string_view key) {
  if (is_digits(key)) return Kind::number;
  const std::size_t d = key.find('d');
  const bool is_dice =
      d != std::string_view::npos && is_digits(key.substr(0, d)) && is_digits(key.substr(d + 1));
  return is_dice ? Kind::dice : Kind::name;
}

std::u32string_view partners_of(char32_t quote) {
  switch (quote) {
    case U'"': return U"\"";
    case U'“': return U"”";
    case U'„': return U"“”";
    default: return U"";
  }
}

// Moves `rest` past the closing quote.
bool skip_string(std::string_view& rest, std::u32string_view partners) {
  while (!rest.empty()) {
    const char32_t character = pop_character(rest);
    if (partners.find(character) != std::u32string_view::npos) return true;
    if (character == '\\' && !rest.empty()) pop_character(rest);
  }
  return false;
}

Quoted inside_quotes(const Token& string) {
  std::string_view text = string.text;
  const std::size_t quote_bytes = pop_character(text) == '"' ? 1 : std::string_view("”").size();
  text.remove_suffix(quote_bytes);
  return {text, {string.pos.file, string.pos.line, string.pos.column + 1}};
}

std::vector<std::string> as_strings(Keywords keys) { return {keys.begin(), keys.end()}; }

}  // namespace

Tokens::Tokens(Quoted source, Feedback& feedback) : feedback_(&feedback) { scan(source); }

void Tokens::scan(Quoted source) {
  static constexpr std::array<std::string_view, 8> long_symbols{
      "<->", "->", "..", "+=", "-=", "!=", "<=", ">="};
  SourcePos pos = source.pos;
  std::string_view rest = source.text;
  while (!rest.empty() && !rest.starts_with('#')) {
    const std::string_view from = rest;
    const char32_t first = pop_character(rest);
    Token token{Kind::symbol, {}, {}, pos};
    if (is_name_character(first)) {
      rest = from.substr(leading_name(from).size());
      token.key = fold_name(from.substr(0, from.size() - rest.size()));
      token.kind = kind_of_word(token.key);
      if (feedback_->index.is_recording() && token.key == cursor_mark) cursor_ = tokens_.size();
    } else if (const auto partners = partners_of(first); !partners.empty()) {
      token.kind = Kind::string;
      if (!skip_string(rest, partners)) {
        std::string hint = "end it with ";
        append_character(hint, partners.front());
        feedback_->diagnostics.report(pos, "this string is not closed", hint);
        break;
      }
    } else {
      const auto* symbol =
          std::ranges::find_if(long_symbols, [&](std::string_view s) { return from.starts_with(s); });
      if (symbol != long_symbols.end()) rest = from.substr(symbol->size());
      token.key = first == U'→' ? "->" : from.substr(0, from.size() - rest.size());
    }
    token.text = from.substr(0, from.size() - rest.size());
    pos.column += count_characters(token.text);
    if (!is_space(first)) tokens_.push_back(std::move(token));
  }
  tokens_.push_back({Kind::end, rest.substr(0, 0), {}, pos});
}

Token Tokens::next() {
  const Token& token = peek();
  if (!at_end()) ++at_;
  return token;
}

bool Tokens::accept(std::string_view key) {
  if (!may_take(key)) return false;
  ++at_;
  return true;
}

std::optional<int> Tokens::accept_one_of(Keywords keys) {
  const auto found = std::ranges::find_if(keys, [&](std::string_view key) { return may_take(key); });
  if (found == keys.end()) return std::nullopt;
  ++at_;
  return static_cast<int>(found - keys.begin());
}

std::optional<Quoted> Tokens::accept_string() {
  return peek().kind == Kind::string ? std::optional(inside_quotes(next())) : std::nullopt;
}

std::optional<std::string> Tokens::accept_plain_string() {
  const std::optional<Quoted> string = accept_string();
  return string ? std::optional(unescaped(*string)) : std::nullopt;
}

void Tokens::expect(std::string_view key) {
  if (!accept(key)) fail_expecting(fmt::format("'{}'", key));
}

std::optional<int> Tokens::expect_one_of(Keywords keys, std::string_view what) {
  const auto found = accept_one_of(keys);
  if (!found) {
    const std::vector<std::string> words = as_strings(keys);
    fail_expecting(what,
                   feedback_->diagnostics.suggest(peek().text, words, "write one of: " + join(words, ", ")));
  }
  return found;
}

std::optional<Token> Tokens::expect_name(std::string_view what) {
  if (peek().is_name()) return next();
  fail_expecting(what, peek().kind == Kind::dice ? "this is how dice are written; choose another name" : "");
  return std::nullopt;
}

std::optional<Quoted> Tokens::expect_string(std::string_view what) {
  const std::optional<Quoted> string = accept_string();
  if (!string) fail_expecting(fmt::format("{} in quotes", what));
  return string;
}

std::string Tokens::expect_plain_string(std::string_view what) {
  return unescaped(expect_string(what).value_or(Quoted{}));
}

std::string Tokens::unescaped(Quoted string) {
  std::string text;
  for (std::size_t i = 0; i < string.text.size(); ++i) {
    const bool is_escape = string.text[i] == '\\';
    const std::optional<char> character = is_escape ? escaped(string.text[++i]) : string.text[i];
    if (character)
      text += *character;
    else
      report_bad_escape(feedback_->diagnostics, string.pos);
  }
  return printable(text);
}

std::int64_t Tokens::expect_integer(std::string_view what, std::int64_t low, std::int64_t high) {
  const Token first = peek();
  const bool negative = accept("-");
  std::optional<std::int64_t> value;
  if (peek().kind == Kind::number) {
    value = parse_integer((negative ? "-" : "") + peek().key);
  } else if (const auto constant = feedback_->constant ? feedback_->constant(peek()) : std::nullopt) {
    value = negative ? -*constant : *constant;
  } else {
    fail_expecting(what);
    return low;
  }
  next();
  if (value && *value >= low && *value <= high) return *value;
  fail(first.pos, fmt::format("{} must be within the limits of {} and {}", what, low, high));
  return low;
}

void Tokens::expect_end() {
  if (!at_end())
    fail(peek().pos, fmt::format("'{}' is not expected here", peek().text),
         hint_for_guess(GuessAt::line_end, peek().key).value_or("remove it, or mend what stands before it"));
}

void Tokens::fail(SourcePos pos, std::string message, std::string hint) {
  if (!failed_) feedback_->diagnostics.report(pos, std::move(message), std::move(hint));
  give_up();
}

void Tokens::fail_expecting(std::string_view what, std::string hint) {
  const std::string found = at_end() ? "but nothing follows" : fmt::format("not '{}'", peek().text);
  fail(peek().pos, fmt::format("expected {}, {}", what, found), std::move(hint));
}

std::string_view Tokens::source_since(const Token& first) const {
  if (at_ == 0 || failed_) return {};
  const std::string_view last = tokens_[at_ - 1].text;
  const char* begin = first.text.data();
  const char* end = last.data() + last.size();
  return {begin, std::max(begin, end)};
}

std::string keyword_of(const Line& line) { return fold_name(leading_name(line.text)); }

bool is_reserved(const Token& token) {
  static constexpr std::array<std::string_view, 19> reserved{
      "true",    "false", "not",    "and",  "or",      "if",   "in",    "is",    "has", "sees",
      "visited", "dark",  "player", "here", "nowhere", "self", "noun1", "noun2", "_"};
  return is_among(token.key, reserved);
}

Error reserved_word(const Token& token) {
  return {fmt::format("'{}' is a reserved word", token.text), "choose another name"};
}

std::optional<char> escaped(char character) {
  if (character == 'n') return '\n';
  return std::string_view("\\\"{*").find(character) != std::string_view::npos ? std::optional(character)
                                                                              : std::nullopt;
}

void report_bad_escape(Diagnostics& diagnostics, SourcePos pos) {
  diagnostics.report(pos, "this backslash starts no escape", R"(the escapes are \n \\ \" \{ and \*)");
}

}  // namespace faden::compiler
