#include "games/race.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "games/route.hpp"

namespace faden::games {
namespace {

using grid::Point;

// The directions to try, best first. With two keys down the one that turns wins, so that holding both
// follows a winding corridor.
std::vector<Point> wishes(const Runner& runner) {
  std::vector<Point> wished{runner.turn};
  bool goes_on = runner.cruising;
  for (const Point direction : runner.held) goes_on = goes_on || direction == runner.heading;
  for (const Point direction : runner.held) {
    const bool reverses = direction + runner.heading == Point{};
    if (direction != runner.heading && !(reverses && goes_on)) wished.push_back(direction);
  }
  if (goes_on) wished.push_back(runner.heading);
  return wished;
}

void stride(const Race& race, Runner& runner) {
  runner.rest = std::max(0, runner.rest - 1);
  if (runner.rest > 0) return;
  for (const Point direction : wishes(runner)) {
    const Point next = runner.at + direction;
    if (next == runner.at || race.maze.walls.at(next)) continue;
    // Waits rather than tries another way, which would carry the runner past the turning.
    if (next == race.mouse.position()) return;
    runner.at = next;
    runner.trodden.set(next);
    runner.heading = direction;
    runner.rest = ticks_per_stride;
    if (direction == runner.turn) runner.turn = {};
    break;
  }
  if (!runner.cruising) runner.turn = {};
}

// By luck the mouse's way is anything from one to twenty times the shortest, which would drown the
// difficulty.
bool is_even_contest(const grid::Maze& maze) {
  const std::size_t shortest = shortest_way_out(maze.walls, maze.way_in).size();
  grid::ThreadSearcher mouse(maze.walls, maze.way_in);
  std::size_t steps = 1;
  while (mouse.step() == grid::ThreadSearcher::State::searching) ++steps;
  return steps >= 3 * shortest && steps <= 5 * shortest;
}

}  // namespace

grid::Maze race_maze(int width, int height, std::uint64_t seed) {
  // Whole glyphs of four fields, at a size for which `make_maze` cannot fail.
  const auto side = [](int wanted, int least) { return std::clamp(wanted, least, 1024) / 4 * 4; };
  Random random{seed};
  for (int tries = 1;; ++tries) {
    grid::Maze maze =
        *grid::make_maze({.width = side(width, 12), .height = side(height, 8), .seed = random.next()});
    if (tries == 40 || is_even_contest(maze)) return maze;
  }
}

Race start_race(const grid::Maze& maze, int people, Difficulty difficulty) {
  Runner runner{maze.way_in, grid::Grid(maze.walls.width(), maze.walls.height())};
  runner.trodden.set(runner.at);
  return {maze, grid::ThreadSearcher(maze.walls, maze.way_in), by_difficulty(difficulty, {5, 9, 16}),
          std::vector(std::clamp(people, 1, max_runners), runner)};
}

void steer(Runner& runner, Point direction) {
  runner.turn = direction;
  runner.cruising = true;
}

void hold(Runner& runner, Point direction) {
  if (std::ranges::count(runner.held, direction) > 0) return;
  runner.held.insert(runner.held.begin(), direction);
  runner.turn = direction;
  runner.cruising = false;
}

void release(Runner& runner, Point direction) { std::erase(runner.held, direction); }

void tick(Race& race) {
  if (is_over(race) || ++race.clock <= 0) return;
  for (Runner& runner : race.runners) stride(race, runner);
  const auto steps_by = [&](int clock) { return std::int64_t{clock} * race.mouse_speed / ticks_per_second; };
  if (!is_over(race) && steps_by(race.clock) > steps_by(race.clock - 1)) race.mouse.step();
}

bool is_through(const Race& race, Point at) { return at.x == race.maze.walls.width() - 1; }

bool is_over(const Race& race) {
  return is_through(race, race.mouse.position()) ||
         std::ranges::any_of(race.runners, [&](const Runner& runner) { return is_through(race, runner.at); });
}

std::vector<Point> shortest_way_out(const grid::Grid& walls, Point from) {
  return route_to_nearest(walls, from, [&](Point at) { return at.x == walls.width() - 1; });
}

}  // namespace faden::games
