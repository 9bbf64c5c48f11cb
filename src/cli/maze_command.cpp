#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/map_arguments.hpp"
#include "cli/maze_formats.hpp"
#include "cli/output_file.hpp"
#include "cli/seal.hpp"
#include "grid/maze.hpp"
#include "grid/thread.hpp"

namespace faden::cli {
namespace {

bool wants_solution(const Arguments& arguments) {
  return arguments.has("--solve") || arguments.has("--thread");
}

std::vector<std::string> maze_format_names() { return {"text", "walls", "svg", "png", "tmx"}; }

Result<std::string> maze_format_of(const Arguments& arguments) {
  const std::vector<std::string> formats = maze_format_names();
  const auto output = arguments.text("-o,--output");
  std::string format = "text";
  for (const std::string& known : formats) {
    if (lower_case(output.value_or("")).ends_with("." + known)) format = known;
  }
  format = arguments.text("--format").value_or(format);
  if (std::ranges::find(formats, format) == formats.end()) {
    return Error{fmt::format("no format is called '{}'", format), "the formats are " + join(formats, ", ")};
  }
  if (format == "walls" && wants_solution(arguments)) {
    return Error{"wall bits have no room for a solution", "choose another --format"};
  }
  if (format == "png" && !output && ::isatty(STDOUT_FILENO) != 0) {
    return Error{"a terminal cannot show a PNG", "name a file with -o FILE"};
  }
  return format;
}

Result<grid::MazeOptions> maze_options_of(const Arguments& arguments) {
  grid::MazeOptions options;
  options.method = arguments.text("--method").value_or(options.method);
  options.seed = seed_of(arguments);
  options.braid = arguments.real("--braid").value_or(0);
  if (const auto text = arguments.text("--size")) {
    const auto size = parse_pair(*text, "xX");
    if (!size) {
      return Error{fmt::format("--size {} is not a size such as 40x20", *text),
                   fmt::format("each side must have {} to {} fields", grid::min_maze_side, grid::max_side)};
    }
    options.width = size->x;
    options.height = size->y;
  }
  return options;
}

void draw_thread(const grid::Maze& maze, MapDrawing& drawing) {
  grid::ThreadSearcher searcher(maze.walls, maze.way_in);
  while (searcher.state() == grid::ThreadSearcher::State::searching) {
    drawing.mark(searcher.position(), Glyph::stone);  // The thread will cover those that are none.
    searcher.step();
  }
  drawing.mark(searcher.thread(), Glyph::thread);
}

Result<std::string> render_maze(const grid::Maze& maze, std::string_view format, const Arguments& arguments) {
  if (format == "walls") return maze_as_wall_bits(maze.walls);
  MapDrawing drawing(maze.walls);
  if (arguments.has("--thread")) draw_thread(maze, drawing);
  if (wants_solution(arguments)) {
    drawing.mark(grid::PathFinder(maze.walls).find(maze.way_in, maze.way_out)->points, Glyph::way);
  }
  if (format == "svg") return maze_as_svg(drawing);
  if (format == "png") return maze_as_png(drawing);
  if (format == "tmx") return maze_as_tmx(drawing, maze);
  return drawing.text();
}

Exit run_maze(const Arguments& arguments) {
  const auto format = maze_format_of(arguments);
  if (!format) return fail(format.error());
  const auto options = maze_options_of(arguments);
  if (!options) return fail(options.error());
  const auto maze = grid::make_maze(*options);
  if (!maze) return fail(maze.error());
  auto bytes = render_maze(*maze, *format, arguments);
  if (!bytes) return fail(bytes.error());
  if (const auto output = arguments.text("-o,--output")) {
    const auto written = write_output({*output, "maze", {}, arguments.has("--force")}, *std::move(bytes));
    if (!written) return fail(written.error());
  } else {
    const std::string whole = sealed(*std::move(bytes), "maze");
    std::fwrite(whole.data(), 1, whole.size(), stdout);
  }
  if (!arguments.has("--seed") && ::isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "--seed {} makes this maze again.\n", options->seed);
  }
  return Exit::fine;
}

}  // namespace

Command maze_command() {
  return {
      "maze",
      "Make a maze, as text, a picture or a Tiled map",
      "faden maze --method wilson --size 61x21 --seed 7 --solve",
      {suggesting(grid::maze_methods(), {"--method", Takes::text, "M",
                                         join(grid::maze_methods(), ", ") + "; the first is the default"}),
       {"--size", Takes::text, "WxH", "In fields, walls included; 160x100 by default"},
       {"--braid", Takes::real, "P", "Open this share of the blind alleys, from 0 to 1", false, 0, 1},
       {"--seed", Takes::integer, "N", "The same seed always gives the same maze"},
       suggesting(maze_format_names(),
                  {"--format", Takes::text, "F",
                   "text, walls, svg, png or tmx; by default as the file's name ends, or text"}),
       {"--solve", Takes::nothing, "", "Mark the shortest way (*)"},
       {"--thread", Takes::nothing, "",
        "Mark it, and the thread (+) and stones (o) of a searcher with no map"},
       {"-o,--output", Takes::text, "FILE", "Write to this file"},
       force_option()},
      run_maze};
}

}  // namespace faden::cli
