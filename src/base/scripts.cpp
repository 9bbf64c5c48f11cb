#include "base/scripts.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden {
namespace {

// Unicode keeps each script's digits in a row, from its zero.
constexpr std::u32string_view zeros =
    U"\u0660\u06F0\u0966\u09E6\u0A66\u0AE6\u0B66\u0BE6\u0C66\u0CE6\u0D66\u0E50\u0ED0\u0F20\u1040\u17E0\uFF10";

constexpr std::u32string_view never_first =
    U"、。，．・：；？！）］｝〕〉》」』】〗〙〟’”ー〜～…‥々ゝゞヽヾ"
    U"ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)]}%\"'";
constexpr std::u32string_view never_last = U"（［｛〔〈《「『【〖〘〝‘“([{\"'";

// Korean is wide too, but has blanks between its words.
bool is_set_without_blanks(char32_t character) {
  const auto within = [&](char32_t low, char32_t high) { return character >= low && character <= high; };
  return within(0x2E80, 0x312F) || within(0x3190, 0x9FFF) || within(0xF900, 0xFAFF) ||
         within(0xFF01, 0xFF9F) || within(0x20000, 0x3FFFF);
}

}  // namespace

char32_t plain_digit(char32_t character) {
  if (character < zeros.front()) return character;
  const char32_t offset = character - *(std::ranges::upper_bound(zeros, character) - 1);
  return offset < 10 ? U'0' + offset : character;
}

std::optional<std::int64_t> parse_typed_integer(std::string_view text) {
  if (const auto value = parse_integer(text)) return value;
  std::string digits;
  while (!text.empty()) {
    const char32_t digit = plain_digit(pop_character(text));
    if (digit < U'0' || digit > U'9') return std::nullopt;
    digits += static_cast<char>(digit);
  }
  return parse_integer(digits);
}

bool may_break_between(char32_t before, char32_t after) {
  return (is_set_without_blanks(before) || is_set_without_blanks(after)) && cell_width(after) > 0 &&
         never_first.find(after) == std::u32string_view::npos &&
         never_last.find(before) == std::u32string_view::npos;
}

std::string_view pop_unbreakable(std::string_view& word) {
  const std::string_view whole = word;
  char32_t last = pop_character(word);
  for (std::string_view rest = word; !rest.empty(); word = rest) {
    const char32_t next = pop_character(rest);
    if (may_break_between(last, next)) break;
    last = next;
  }
  return whole.substr(0, whole.size() - word.size());
}

}  // namespace faden
