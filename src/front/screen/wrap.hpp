#pragma once

#include <string>
#include <vector>

#include "front/screen/device.hpp"

namespace faden::front {

struct Fragment {
  std::string text;
  Pen pen;
};
using TextLine = std::vector<Fragment>;

// Breaks at blanks and "\n", where `may_break_between` allows, and else only in a word that is longer than a
// line. Gives one line at least.
std::vector<TextLine> wrap(Canvas& canvas, const TextLine& text, int width);

int width_of(Canvas& canvas, const TextLine& line);
void write_line(Canvas& canvas, Point at, const TextLine& line);

// Ends in "…" if it had to be cut.
std::string shortened(Canvas& canvas, std::string_view text, const Pen& pen, int width);

}  // namespace faden::front
