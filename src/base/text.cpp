#include "base/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>

#include "base/unicode.hpp"

namespace faden {
namespace {

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::u32string folded_characters(std::string_view word) {
  const std::string folded = fold_word(word);
  std::u32string characters;
  for (std::string_view rest = folded; !rest.empty();) characters += pop_character(rest);
  return characters;
}

// Insertions, deletions, changes and swaps of neighbours count one each.
std::size_t edit_distance(const std::u32string& a, const std::u32string& b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

char32_t pop_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const int length = std::countl_one(lead);
  char32_t character = lead & (0x7FU >> length);
  for (int i = 1; i < length && !text.empty() && continues_character(text.front()); ++i) {
    character = character << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
    text.remove_prefix(1);
  }
  return character;
}

void append_character(std::string& text, char32_t character) {
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  const int following = 1 + (character >= 0x800 ? 1 : 0) + (character >= 0x10000 ? 1 : 0);
  text += static_cast<char>(0xFF80U >> following | character >> (6 * following));
  for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80U | (character >> (6 * i) & 0x3FU));
}

int count_characters(std::string_view text) {
  return static_cast<int>(std::ssize(text) - std::ranges::count_if(text, continues_character));
}

std::string_view first_characters(std::string_view text, int count) {
  std::string_view rest = text;
  for (; count > 0 && !rest.empty(); --count) pop_character(rest);
  return text.substr(0, text.size() - rest.size());
}

bool is_space(char32_t character) {
  if (character < 0x80) return character == ' ' || (character >= '\t' && character <= '\r');
  return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
         character == 0x3000 || character == 0xFEFF;
}

std::string_view trim(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_space(pop_character(rest));) text = rest;
  while (!text.empty()) {
    std::size_t start = text.size() - 1;
    while (start > 0 && continues_character(text[start])) --start;
    std::string_view last = text.substr(start);
    if (!is_space(pop_character(last))) break;
    text = text.substr(0, start);
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty();) {
    std::string_view rest = text;
    std::size_t length = 0;
    while (!rest.empty() && !is_space(pop_character(rest))) length = text.size() - rest.size();
    words.push_back(text.substr(0, length));
    text = trim(rest);
  }
  return words;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty()) append_character(lower, to_lower(pop_character(text)));
  return lower;
}

std::string capitalized(std::string_view text) {
  std::string result;
  if (!text.empty()) append_character(result, to_upper(pop_character(text)));
  return result.append(text);
}

int text_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += cell_width(pop_character(text));
  return width;
}

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char32_t character = pop_character(text);
    const bool control = character < 0x20 || (character >= 0x7F && character < 0xA0);
    if (!control || character == '\n') append_character(result, character);
    if (character == '\t') result += ' ';
  }
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::string> closest_word(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_word = 100;  // a comparison takes the square of the length
  const std::u32string wanted = folded_characters(word);
  if (wanted.size() > longest_word) return std::nullopt;
  std::size_t bound = std::min<std::size_t>((wanted.size() + 1) / 3, 3) + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const std::u32string other = folded_characters(candidate);
    if (other.size() >= wanted.size() + bound || wanted.size() >= other.size() + bound) continue;
    if (const std::size_t distance = edit_distance(wanted, other); distance < bound) {
      bound = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace faden
