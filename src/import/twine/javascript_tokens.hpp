#pragma once

#include <string_view>

#include "import/twine/constant.hpp"

namespace faden::twine {

struct JsToken {
  enum class Type { end, word, symbol, value, opaque, template_start, wrong } type = Type::end;
  std::string_view text{};
  std::size_t start = 0;
  std::size_t end = 0;
  bool starts_line = false;
  Constant value = Nothing::unset;
};

// The first token from this offset on. Only the parser knows whether a "/" there opens a regular expression.
JsToken js_token_at(std::string_view source, std::size_t at, bool expects_operand);

// The text of a template from this offset on, up to and with its "${" or "`", which is the token's `text`.
JsToken js_template_part(std::string_view source, std::size_t at);

}  // namespace faden::twine
