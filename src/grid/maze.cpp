#include "grid/maze.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/text.hpp"
#include "grid/lattice.hpp"
#include "grid/maze_methods.hpp"

namespace faden::grid {
namespace {

struct Method {
  std::string_view name;
  void (*fill)(Grid&, Random&);
  bool has_openings = false;
};

constexpr std::array<Method, 9> methods{{
    {"ariadne", lay_glyphs, true},
    {"walls", grow_walls},
    {"backtracker", carve_backtracker},
    {"wilson", carve_wilson},
    {"prim", carve_prim},
    {"kruskal", carve_kruskal},
    {"eller", carve_eller},
    {"sidewinder", carve_sidewinder},
    {"division", carve_division},
}};

void cut_ends(Maze& maze, Random& random) {
  const Lattice lattice(maze.walls);
  maze.way_in = field_of({0, random.below(lattice.rows())}) + west;
  maze.walls.set(maze.way_in, false);
  maze.way_out = field_of({lattice.columns() - 1, random.below(lattice.rows())});
  while (maze.walls.contains(maze.way_out + east)) {
    maze.way_out = maze.way_out + east;
    maze.walls.set(maze.way_out, false);
  }
}

// Draws one of the left openings that have a crossing, and takes the right one that is nearest to it.
void choose_ends(Maze& maze, Random& random) {
  const auto edge = [&](int x) {
    std::vector<Point> fields(maze.walls.height());
    for (int y = 0; y < maze.walls.height(); ++y) fields[y] = {x, y};
    return fields;
  };
  const int right = maze.walls.width() - 1;
  std::vector<Point> ways_in;
  flood(maze.walls, edge(right), [&](Point p, int /*steps*/) {
    if (p.x == 0) ways_in.push_back(p);
    return true;
  });
  std::ranges::sort(ways_in);
  maze.way_in = ways_in[random.below(static_cast<int>(ways_in.size()))];
  flood(maze.walls, {maze.way_in}, [&](Point p, int /*steps*/) {
    maze.way_out = p;
    return p.x != right;
  });
}

void braid(Grid& walls, double share, Random& random) {
  Lattice lattice(walls);
  const auto is_blind = [&](Point cell) {
    return std::ranges::count_if(four_steps, [&](Point step) { return lattice.has_passage(cell, step); }) ==
           1;
  };
  std::vector<int> blind;
  for (int i = 0; i < lattice.count(); ++i) {
    if (is_blind(lattice.cell(i))) blind.push_back(i);
  }
  random.shuffle(blind);
  auto wanted = std::llround(share * static_cast<double>(blind.size()));
  for (const int i : blind) {
    const Point cell = lattice.cell(i);
    if (wanted <= 0 || !is_blind(cell)) continue;
    const auto step =
        lattice.random_step(cell, random, [&](Point s) { return !lattice.has_passage(cell, s); });
    if (!step) continue;
    wanted -= is_blind(cell + *step) ? 2 : 1;
    lattice.join(cell, *step);
  }
}

const Method* find_method(std::string_view name) {
  for (const Method& method : methods) {
    if (method.name == name) return &method;
  }
  return nullptr;
}

Error unknown_method(const std::string& name) {
  return {fmt::format("no maze method is called '{}'", name),
          "the methods are " + join(maze_methods(), ", ")};
}

}  // namespace

std::vector<std::string> maze_methods() {
  std::vector<std::string> names(methods.size());
  std::ranges::transform(methods, names.begin(), &Method::name);
  return names;
}

Result<Maze> make_maze(const MazeOptions& options) {
  const Method* method = find_method(options.method);
  if (method == nullptr) return unknown_method(options.method);
  const auto [shorter, longer] = std::minmax(options.width, options.height);
  if (shorter < min_maze_side || longer > max_side) {
    return Error{fmt::format("a maze of {}x{} is too {}", options.width, options.height,
                             longer > max_side ? "large" : "small"),
                 fmt::format("each side must have {} to {} fields", min_maze_side, max_side)};
  }
  if (std::isnan(options.braid) || options.braid < 0 || options.braid > 1) {
    return Error{"the share of blind alleys to open must be from 0 to 1"};
  }
  Random random{options.seed};
  Maze maze{Grid(options.width, options.height, true)};
  method->fill(maze.walls, random);
  if (!method->has_openings) cut_ends(maze, random);
  if (options.braid > 0) braid(maze.walls, options.braid, random);
  if (method->has_openings) choose_ends(maze, random);
  return maze;
}

}  // namespace faden::grid
