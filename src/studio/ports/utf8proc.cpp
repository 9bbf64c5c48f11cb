#include <utf8proc.h>

#include "base/text.hpp"
#include "web/bridge/browser.hpp"

// The one function of utf8proc's that lsp/document.cpp uses.
utf8proc_bool utf8proc_grapheme_break(utf8proc_int32_t codepoint1, utf8proc_int32_t codepoint2) {
  std::string pair;
  faden::append_character(pair, static_cast<char32_t>(codepoint1));
  faden::append_character(pair, static_cast<char32_t>(codepoint2));
  const auto count = faden::web::ask_page("countGraphemes", pair);
  return !count || *count != "1";
}
