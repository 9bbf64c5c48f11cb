#pragma once

#include <optional>
#include <string_view>

#include "import/twine/syntax.hpp"

namespace faden::twine {

struct Token {
  enum class Type { end, value, word, symbol, other } type = Type::end;
  std::string_view text{};
  Constant value = Nothing::unset;
  std::string key{};  // the text in lower case, unless it is a value
};

// The length of the variable at the start of the text, with its `$` or `_`; 0 if there is none.
std::size_t harlowe_variable_length(std::string_view text);

// Whether the text has Harlowe's "'s" at this offset, which opens no string.
bool is_possessive(std::string_view text, std::size_t at);

// The tokens of an expression, for a parser to take one by one.
class Tokens {
 public:
  explicit Tokens(std::string_view source);

  const Token& peek(std::size_t ahead = 0) const {
    return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
  }
  bool at_end() const { return peek().type == Token::Type::end; }
  bool sees(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).key == text; }
  Token take();
  bool take(std::string_view text);
  void expect(std::string_view text) {
    if (!take(text)) fail();
  }

  // After a failure there are no more tokens, so every loop of the parser ends.
  Expr fail();
  bool failed() const { return failed_; }

 private:
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  bool failed_ = false;
};

// Later passes recurse over an expression, and so does the compiler over what it becomes.
inline constexpr int max_expression_depth = 24;
inline constexpr int max_operators = 400;

}  // namespace faden::twine
