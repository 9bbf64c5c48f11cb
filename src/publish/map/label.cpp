#include "publish/map/label.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/scripts.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "publish/html.hpp"

namespace faden::publish {
namespace {

std::vector<std::string> wrapped_lines(std::string_view text, int columns) {
  std::vector<std::string> lines;
  for (std::string_view word : split_words(text)) {
    for (std::string_view gap = " "; !word.empty(); gap = "") {
      const std::string_view part = pop_unbreakable(word);
      if (!lines.empty() && text_width(lines.back()) + text_width(part) < columns) {
        lines.back().append(gap).append(part);
      } else {
        const std::string_view kept = first_characters(part, 2 * columns);
        lines.push_back(std::string(kept) + (kept == part ? "" : "…"));
      }
    }
  }
  return lines;
}

// In hundredths of the font's size, and rather too much: Graphviz gives up bending lines if boxes overlap.
int estimated_width(std::string_view line) {
  int width = 0;
  while (!line.empty()) {
    const char32_t letter = pop_character(line);
    const bool is_broad =
        letter > U'ɏ' || std::u32string_view(U"mwMW@%ÆæŒœ").find(letter) != std::u32string_view::npos;
    width += is_broad ? 110 : 66 + (letter != to_lower(letter) ? 18 : 0);
  }
  return width;
}

std::string graphviz_text(std::string_view text) {
  std::string safe;
  // Even in HTML labels, Graphviz puts names in place of "\N" and the like.
  for (const char byte : escaped(text)) safe.append(byte == '\\' ? 2 : 1, byte);
  return safe;
}

}  // namespace

void MapLabel::add(std::string_view text, Look look, int columns, int most_lines) {
  std::vector<std::string> lines = wrapped_lines(printable(text), columns);
  if (std::ssize(lines) > most_lines) {
    lines.resize(most_lines);
    lines.back() += " …";
  }
  for (const std::string& line : lines) {
    std::string words = graphviz_text(line);
    if (words.empty()) continue;
    if (!look.tag.empty()) words = fmt::format("<{0}>{1}</{0}>", look.tag, words);
    rows_ += fmt::format(R"(<tr><td><font point-size="{}" color="{}">{}</font></td></tr>)", look.points,
                         look.colour, words);
    size_ = {std::max(size_.x, estimated_width(line) * look.points / 100), size_.y + look.points * 4 / 3};
  }
}

std::string MapLabel::markup(int space) const {
  if (rows_.empty()) return R"("")";
  const std::string below = space > 0 ? fmt::format(R"(<tr><td height="{}"></td></tr>)", space) : "";
  return fmt::format(R"(<<table border="0" cellspacing="0" cellpadding="0">{}{}</table>>)", rows_, below);
}

}  // namespace faden::publish
