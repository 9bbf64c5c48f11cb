#include <fmt/core.h>

#include <limits>

#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/map_drawing.hpp"
#include "grid/line.hpp"
#include "grid/sight.hpp"

namespace faden::cli {
namespace {

constexpr int unlimited_range = std::numeric_limits<int>::max();

std::string draw_view(const grid::Grid& walls, grid::Point from, int range) {
  const std::vector<grid::Point> fields = grid::fields_to_draw(walls, grid::FieldOfView(walls, from, range));
  MapDrawing drawing(walls.width(), walls.height(), Glyph::unseen);
  for (const grid::Point p : fields) drawing.mark(p, walls.at(p) ? Glyph::wall : Glyph::floor);
  drawing.mark(from, Glyph::start);
  return drawing.text_around(fields);
}

std::string draw_line_of_sight(const grid::Grid& walls, grid::Point from, grid::Point to, int range) {
  MapDrawing drawing(walls);
  drawing.mark(to, Glyph::target);
  drawing.mark(from, Glyph::start);
  if (!grid::in_range(from, to, range))
    return drawing.text_around({from, to}) + "The target is out of range.\n";
  std::string verdict = "The line is clear.\n";
  grid::line_is_clear(from, to, [&](grid::Point p) {
    drawing.mark(p, walls.at(p) ? Glyph::blocker : Glyph::way);
    if (walls.at(p)) verdict = fmt::format("The line is blocked at {},{}.\n", p.x, p.y);
    return walls.at(p);
  });
  return drawing.text_around({from, to}) + verdict;
}

Exit run_sight(const Arguments& arguments) {
  const auto walls = read_walls(*arguments.text("MAP"), arguments);
  if (!walls) return fail(walls.error());
  const auto from = position_of(arguments, "--from", *walls);
  if (!from) return fail(from.error());
  const auto range = static_cast<int>(
      std::min<std::int64_t>(arguments.integer("--range").value_or(unlimited_range), unlimited_range));
  const bool json = arguments.has("--json");
  if (arguments.has("--to")) {
    const auto to = position_of(arguments, "--to", *walls);
    if (!to) return fail(to.error());
    const bool clear = grid::in_range(*from, *to, range) && grid::can_see(*walls, *from, *to);
    fmt::print("{}", json ? fmt::format("{{\"clear\":{}}}\n", clear)
                          : draw_line_of_sight(*walls, *from, *to, range));
  } else if (json) {
    fmt::print("{{\"visible\":{}}}\n", points_as_json(grid::FieldOfView(*walls, *from, range).points()));
  } else {
    fmt::print("{}", draw_view(*walls, *from, range));
  }
  return Exit::fine;
}

}  // namespace

Command sight_command() {
  return {"sight",
          "Show what is seen from a field of a map",
          "faden sight cave.txt --from 3,3 --range 10",
          {map_option(),
           {"--from", Takes::text, "X,Y", "The viewer (@), counted from 0,0 at the top left", true},
           {"--to", Takes::text, "X,Y",
            "Show the line to this field (>): the tiles tested (*) and the one that blocks (X)"},
           {"--range", Takes::integer, "N", "The radius of sight; by default there is no limit"},
           walls_option(),
           {"--json", Takes::nothing, "", "Answer in JSON"}},
          run_sight};
}

}  // namespace faden::cli
