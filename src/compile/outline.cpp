#include "compile/outline.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "compile/limits.hpp"

namespace faden::compiler {
namespace {

int width_of_indentation(std::string_view blanks) {
  constexpr int tab_stop = 4;
  int width = 0;
  while (!blanks.empty()) {
    const char32_t blank = pop_character(blanks);
    if (blank == '\t')
      width += tab_stop - width % tab_stop;
    else if (blank != 0xFEFF && blank != 0x200B)
      ++width;
  }
  return width;
}

}  // namespace

std::vector<Line> outline(std::string_view source, FileId file, Diagnostics& diagnostics) {
  struct Level {
    std::vector<Line>* lines;
    int indentation;
  };
  std::vector<Line> top;
  std::vector<Level> levels;
  int line_number = 0;
  for (const std::string_view whole : split(source, '\n')) {
    ++line_number;
    const std::string_view text = trim(whole);
    if (text.empty() || text.starts_with('#')) continue;
    const std::string_view blanks = whole.substr(0, text.data() - whole.data());
    const SourcePos pos{file, line_number, count_characters(blanks) + 1};
    if (std::ssize(text) > limits::line_characters && count_characters(text) > limits::line_characters) {
      diagnostics.report(
          pos, fmt::format("this line is longer than the limit of {} characters", limits::line_characters),
          "break it into several lines");
      continue;
    }
    const int indentation = width_of_indentation(blanks);
    if (levels.empty()) levels.push_back({&top, indentation});
    if (indentation > levels.back().indentation) {
      if (std::ssize(levels) > limits::nesting) {
        diagnostics.report(pos, fmt::format("blocks are nested deeper than the limit of {}", limits::nesting),
                           "move the inner part into a routine");
        break;
      }
      levels.push_back({&levels.back().lines->back().block, indentation});
    }
    while (levels.size() > 1 && indentation <= levels[levels.size() - 2].indentation) levels.pop_back();
    if (indentation != levels.back().indentation) {
      diagnostics.report(pos, "this line's indentation matches no line above it",
                         "indent it as far as the lines that it belongs with");
    }
    levels.back().lines->push_back({text, pos, {}});
  }
  return top;
}

}  // namespace faden::compiler
