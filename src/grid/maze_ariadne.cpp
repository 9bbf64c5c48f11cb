#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "grid/maze_methods.hpp"
#include "grid/steps.hpp"

namespace faden::grid {
namespace {

constexpr int glyph_side = 4;

// However these are put together, they leave no open square of 2×2 fields.
constexpr std::array<std::array<std::string_view, glyph_side>, 3> glyphs{{
    {"####", "#...", "#.#.", "..#."},
    {"#.##", "#...", "###.", "#..."},
    {"#.##", "....", "####", "..#."},
}};

void lay_column(Grid& walls, int left, Random& random) {
  for (int top = 0; top < walls.height(); top += glyph_side) {
    const auto& glyph = glyphs[random.below(glyphs.size())];
    for (int y = std::max(top, 1); y < std::min(top + glyph_side, walls.height() - 1); ++y) {
      for (int x = 0; x < glyph_side; ++x) walls.set({left + x, y}, glyph[y - top][x] == '#');
    }
  }
}

// Spreads `reached` into a new column, and from there back into older ones. If it does not come through to
// the column's right side, it is left as it was.
bool reach_through(const Grid& walls, int left, Grid& reached) {
  std::vector<Point> added;
  const auto reach = [&](Point p) {
    if (walls.at(p) || reached.at(p)) return;
    reached.set(p);
    added.push_back(p);
  };
  for (int y = 0; y < walls.height(); ++y) {
    if (left == 0 || reached.at({left - 1, y})) reach({left, y});
  }
  const int right = std::min(left + glyph_side, walls.width()) - 1;
  const bool last_column = right == walls.width() - 1;
  bool through = false;
  for (std::size_t done = 0; done < added.size();) {
    const Point at = added[done++];
    through = through || (at.x == right && (last_column || at.y % glyph_side == glyph_side - 1));
    for (const Point step : four_steps) reach(at + step);
  }
  if (!through) {
    for (const Point p : added) reached.set(p, false);
  }
  return through;
}

}  // namespace

// A flat maze of random glyphs can hardly ever be crossed, so each column is drawn until it can. Only a way
// that leaves by a glyph's bottom row counts. One in the second row can only go on or up, and would end as a
// straight corridor under the top edge. Nor is there any need to back up: the first glyph carries a way from
// bottom row to bottom row, so at least one try in three succeeds.
void lay_glyphs(Grid& walls, Random& random) {
  Grid reached(walls.width(), walls.height());
  for (int left = 0; left < walls.width();) {
    lay_column(walls, left, random);
    if (reach_through(walls, left, reached)) left += glyph_side;
  }
}

}  // namespace faden::grid
