#pragma once

#include <vector>

#include "front/screen/wrap.hpp"

// Entries, buttons and badges. They are arranged first, since the rest of the screen gets what they leave.
namespace faden::front {

struct Control {
  Box box;  // from the top left of the arrangement
  std::optional<int> id;
  Panel panel = Panel::none;
  std::vector<std::pair<Point, TextLine>> lines;  // from the top left of the box
};

struct Arrangement {
  std::vector<Control> controls;
  int height = 0;
};

// Where they do not all fit, these give the page that the selected one is on.
Arrangement arrange_entries(Canvas& canvas, const shell::View& view, Point room);
Arrangement arrange_buttons(Canvas& canvas, const shell::View& view, Point room);

Arrangement arrange_badges(Canvas& canvas, const shell::View& view, Point room);

struct Target {
  Box box;
  int id = 0;
};

void draw_controls(Canvas& canvas, const Arrangement& arrangement, Point at, std::vector<Target>& targets);

}  // namespace faden::front
