#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compile/indexer.hpp"

namespace faden::compiler {

struct Token {
  enum class Kind : std::uint8_t { end, name, number, dice, string, symbol };
  Kind kind = Kind::end;
  std::string_view text;  // as written, a string with its quotes
  std::string key;        // folded; "->" for either arrow; empty for a string
  SourcePos pos;

  bool is_name() const { return kind == Kind::name || kind == Kind::number; }
};

// A piece of source and where it begins.
struct Quoted {
  std::string_view text;
  SourcePos pos;
};

// Reads the tokens of one line. After its first error it is silent and stands at the end, so that a parser
// needs no error handling of its own to finish.
class Tokens {
 public:
  Tokens(Quoted source, Feedback& feedback);
  Tokens(const Line& line, Feedback& feedback) : Tokens(Quoted{line.text, line.pos}, feedback) {}

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  Token next();
  bool at_end() const { return peek().kind == Token::Kind::end; }
  bool failed() const { return failed_; }

  bool sees(std::string_view key) const { return peek().key == key; }
  // Like `sees`, for a keyword that is right here. This and all below offer it to an editor's cursor.
  bool may_take(std::string_view key) const {
    offer(key);
    return sees(key);
  }
  bool accept(std::string_view key);
  // The index of the next token among `keys`, if it is one; it is then read.
  std::optional<int> accept_one_of(Keywords keys);
  std::optional<Quoted> accept_string();
  std::optional<std::string> accept_plain_string();  // with its escapes resolved

  // Each of these reports an error unless the next token is what it asks for. `what` is as in "a place".
  void expect(std::string_view key);
  std::optional<int> expect_one_of(Keywords keys, std::string_view what);
  std::optional<Token> expect_name(std::string_view what);
  std::optional<Quoted> expect_string(std::string_view what);
  std::string expect_plain_string(std::string_view what);
  std::int64_t expect_integer(std::string_view what, std::int64_t low, std::int64_t high);
  void expect_end();

  void fail(SourcePos pos, std::string message, std::string hint = "");
  // Fails for an error that was reported at another line.
  void give_up() {
    failed_ = true;
    at_ = tokens_.size() - 1;
  }
  void fail_expecting(std::string_view what, std::string hint = "");

  bool at_cursor() const { return at_ == cursor_; }
  void offer(std::string_view word, NameKind kind = NameKind::keyword) const {
    if (at_cursor()) feedback_->index.offer(word, kind);
  }

  // The source from this token up to the last one read.
  std::string_view source_since(const Token& first) const;

 private:
  void scan(Quoted source);
  std::string unescaped(Quoted string);

  Feedback* feedback_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t cursor_ = std::string::npos;  // the token that is `cursor_mark`
  bool failed_ = false;
};

inline bool is_among(std::string_view key, Keywords keywords) {
  return std::ranges::find(keywords, key) != keywords.end();
}

// The first word of a line, folded, without reading the rest.
std::string keyword_of(const Line& line);

bool is_reserved(const Token& token);
Error reserved_word(const Token& token);

// What `\` and this character stand for, if that is an escape.
std::optional<char> escaped(char character);
void report_bad_escape(Diagnostics& diagnostics, SourcePos pos);

}  // namespace faden::compiler
