#include "lsp/document.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden::lsp {
namespace {

int units_of(char32_t character) { return character > 0xFFFF ? 2 : 1; }

int units_of(std::string_view text) {
  int units = 0;
  while (!text.empty()) units += units_of(pop_character(text));
  return units;
}

std::string_view first_units(std::string_view text, int units) {
  std::string_view rest = text;
  while (units > 0 && !rest.empty()) units -= units_of(pop_character(rest));
  return text.substr(0, text.size() - rest.size());
}

std::string_view first_grapheme(std::string_view text) {
  std::string_view rest = text;
  auto last = static_cast<utf8proc_int32_t>(pop_character(rest));
  for (std::string_view after = rest; !after.empty(); rest = after) {
    const auto next = static_cast<utf8proc_int32_t>(pop_character(after));
    if (utf8proc_grapheme_break(std::exchange(last, next), next)) break;
  }
  return text.substr(0, text.size() - rest.size());
}

std::vector<int> columns_of(std::string_view line) {
  std::vector<int> columns;
  if (count_characters(line) == std::ssize(line)) return columns;
  const auto whole = decode_text(line);
  const bool is_composed = !whole || *whole == line;
  // Composing never reaches from one grapheme into the next.
  for (int units = 0; !line.empty();) {
    const std::string_view part = is_composed ? line : first_grapheme(line);
    const std::string composed = is_composed ? std::string(part) : *decode_text(part);
    int inside = 0;
    for (std::string_view rest = composed; !rest.empty(); inside += units_of(pop_character(rest)))
      columns.push_back(units + (composed == part ? inside : 0));
    units += units_of(part);
    line.remove_prefix(part.size());
  }
  return columns;
}

}  // namespace

Document::Document(std::string bytes) : bytes_(std::move(bytes)), line_starts_{0} {
  for (std::size_t at = 0; (at = bytes_.find_first_of("\r\n", at)) != std::string::npos;) {
    at += bytes_.compare(at, 2, "\r\n") == 0 ? 2 : 1;
    line_starts_.push_back(at);
  }
  constexpr std::string_view next_line = "\xC2\x85";
  for (int line = 0; line < std::ssize(line_starts_); ++line) {
    std::string_view rest = line_text(line);
    for (Position start{line, 0};; start.character += compiler_lines_.back().units + 1) {
      const std::string_view part = rest.substr(0, rest.find(next_line));
      compiler_lines_.push_back({start, units_of(part), columns_of(part)});
      if (part.size() == rest.size()) break;
      rest.remove_prefix(part.size() + next_line.size());
    }
  }
}

std::string_view Document::line_text(int line) const {
  if (line >= std::ssize(line_starts_)) return std::string_view(bytes_).substr(bytes_.size());
  const std::string_view rest = std::string_view(bytes_).substr(line_starts_[line]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::size_t Document::offset_of(Position position) const {
  const std::string_view before = first_units(line_text(position.line), position.character);
  return before.data() + before.size() - bytes_.data();
}

Position Document::position_of(int line, int column) const {
  const CompilerLine& found =
      compiler_lines_[std::clamp<std::ptrdiff_t>(line, 1, std::ssize(compiler_lines_)) - 1];
  const int index = std::max(column, 1) - 1;
  int units = found.columns.empty() ? std::min(index, found.units) : found.units;
  if (index < std::ssize(found.columns)) units = found.columns[index];
  return {found.start.line, found.start.character + units};
}

Range Document::rest_of_line(int line, int column) const {
  Range range{position_of(line, column), position_of(line, std::numeric_limits<int>::max())};
  const std::size_t offset = offset_of(range.start);
  std::string_view rest = std::string_view(bytes_).substr(offset, offset_of(range.end) - offset);
  while (!rest.empty() && is_space(pop_character(rest))) ++range.start.character;
  return range;
}

Range Document::word_at(Position position) const {
  std::string_view rest = line_text(position.line);
  int start = 0;
  int end = 0;
  while (!rest.empty()) {
    const char32_t character = pop_character(rest);
    const bool is_in_word = character == '_' || is_letter_or_digit(character);
    if (!is_in_word && end >= position.character) break;
    end += units_of(character);
    if (!is_in_word) start = end;
  }
  return {{position.line, start}, {position.line, end}};
}

}  // namespace faden::lsp
