#include "base/unicode.hpp"

#include "base/text.hpp"
#include "web/bridge/browser.hpp"

// Takes the place of base/unicode.cpp, with the browser's tables. ASCII needs none, which spares the
// compiler a call into the page for each name and character.
namespace faden {
namespace {

constexpr char32_t ascii_end = 0x80;

std::string asked(std::string_view function, std::string_view text) {
  const auto answer = web::ask_page(function, text);
  return answer ? answer->value_or("") : "";
}

std::string asked(std::string_view function, char32_t character) {
  std::string text;
  append_character(text, character);
  return asked(function, text);
}

// A letter whose other case is several, as that of "ß" is, stays as it is.
char32_t other_case(std::string_view function, char32_t character) {
  const std::string changed = asked(function, character);
  std::string_view rest = changed;
  return count_characters(rest) == 1 ? pop_character(rest) : character;
}

std::string folded(std::string_view function, std::string_view text) {
  std::string lower(text);
  for (char& byte : lower) {
    if (static_cast<unsigned char>(byte) >= ascii_end) return asked(function, text);
    if (byte >= 'A' && byte <= 'Z') byte += 'a' - 'A';
  }
  return lower;
}

}  // namespace

Result<std::string> decode_text(std::string_view bytes) {
  auto text = web::ask_page("decode", bytes);
  if (!text || !*text) return Error{"this is not UTF-8 text", "save it with the encoding UTF-8"};
  return **std::move(text);
}

std::string fold_name(std::string_view text) { return folded("foldName", text); }

std::string fold_word(std::string_view text) { return folded("foldWord", text); }

char32_t to_lower(char32_t character) {
  if (character >= ascii_end) return other_case("lower", character);
  return character >= 'A' && character <= 'Z' ? character + ('a' - 'A') : character;
}

char32_t to_upper(char32_t character) {
  if (character >= ascii_end) return other_case("upper", character);
  return character >= 'a' && character <= 'z' ? character - ('a' - 'A') : character;
}

bool is_letter_or_digit(char32_t character) {
  if (character >= ascii_end) return !asked("letterOrDigit", character).empty();
  const char32_t lower = to_lower(character);
  return (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
}

int cell_width(char32_t character) {
  if (character < ascii_end) return character >= ' ' && character != 0x7f ? 1 : 0;
  return static_cast<int>(parse_integer(asked("width", character)).value_or(1));
}

}  // namespace faden
