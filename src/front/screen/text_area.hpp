#pragma once

#include <optional>

#include "front/screen/device.hpp"

namespace faden::front {

// How far the text is scrolled. That depends on where lines break, so it is no concern of the shell's.
struct ScrollPosition {
  std::optional<int> revision;  // of the view that it belongs to
  int lines_below = 0;          // hidden past the bottom
  int page = 1;                 // the lines that one page turn moves by
};

// Draws the view's text from the top of the box, and gives the height that it took.
// New text is scrolled in as far as can be without passing its beginning.
int draw_text(Canvas& canvas, const shell::View& view, Box box, ScrollPosition& scroll);

// For a short text that is not scrolled.
int text_height(Canvas& canvas, const shell::View& view, int width);

}  // namespace faden::front
