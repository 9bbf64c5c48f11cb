#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/map_drawing.hpp"

namespace faden::cli {
namespace {

std::string path_as_json(const std::optional<grid::Path>& path) {
  if (!path) return R"({"length":null,"path":null})";
  return fmt::format(R"({{"length":{},"path":{}}})", path->length, points_as_json(path->points));
}

std::string draw_path(const grid::Grid& walls, const grid::Path& path) {
  MapDrawing drawing(walls);
  drawing.mark(path.points, Glyph::way);
  drawing.mark(path.points.back(), Glyph::target);
  drawing.mark(path.points.front(), Glyph::start);
  return drawing.text_around(path.points) +
         fmt::format("The shortest way has the length {:.8g}.", path.length);
}

std::string why_no_path(const grid::Grid& walls, grid::Point from, grid::Point to) {
  for (const grid::Point end : {from, to}) {
    if (walls.at(end)) return fmt::format("There is no way: {},{} is a wall.", end.x, end.y);
  }
  return "There is no way.";
}

Exit run_path(const Arguments& arguments) {
  const auto walls = read_walls(*arguments.text("MAP"), arguments);
  if (!walls) return fail(walls.error());
  const auto from = position_of(arguments, "--from", *walls);
  if (!from) return fail(from.error());
  const auto to = position_of(arguments, "--to", *walls);
  if (!to) return fail(to.error());
  const auto neighbours = arguments.has("--diagonal") ? grid::Neighbours::eight : grid::Neighbours::four;
  const auto path = grid::PathFinder(*walls, neighbours).find(*from, *to);
  if (arguments.has("--json")) {
    fmt::print("{}\n", path_as_json(path));
  } else {
    fmt::print("{}\n", path ? draw_path(*walls, *path) : why_no_path(*walls, *from, *to));
  }
  return Exit::fine;
}

}  // namespace

Command path_command() {
  return {"path",
          "Find the shortest way between two fields of a map",
          "faden path cave.txt --from 1,1 --to 18,7 --diagonal",
          {map_option(),
           {"--from", Takes::text, "X,Y", "The start (@), counted from 0,0 at the top left", true},
           {"--to", Takes::text, "X,Y", "The goal (>)", true},
           {"--diagonal", Takes::nothing, "", "Allow diagonal steps that cut no corner"},
           walls_option(),
           {"--json", Takes::nothing, "", "Answer in JSON"}},
          run_path};
}

}  // namespace faden::cli
