#pragma once

#include <optional>
#include <vector>

#include "front/screen/controls.hpp"
#include "front/screen/text_area.hpp"

namespace faden::front {

// Where things that can be clicked were drawn.
struct Drawn {
  std::vector<Target> targets;
  std::optional<Viewport> board;

  std::optional<int> id_at(Point at) const;
  std::optional<Point> field_at(Point at) const;
};

// Draws a whole frame.
Drawn draw_view(Canvas& canvas, const shell::View& view, ScrollPosition& scroll);

// What `shell::Resize` should say.
Point room_for_race(const Canvas& canvas);

}  // namespace faden::front
