// Draws a maze with its shortest way.
#include <faden/grid.hpp>
#include <iostream>

int main() {
  using namespace faden::grid;
  const auto maze = make_maze({.method = "wilson", .width = 41, .height = 9, .seed = 7});
  if (!maze) return 2;
  const Grid& walls = maze->walls;
  const auto path = PathFinder(walls).find(maze->way_in, maze->way_out);
  Grid way(walls.width(), walls.height());
  for (const Point point : path->points) way.set(point);

  for (int y = 0; y < walls.height(); ++y) {
    for (int x = 0; x < walls.width(); ++x) {
      const char floor = way.at({x, y}) ? '*' : ' ';
      std::cout << (walls.at({x, y}) ? '#' : floor);
    }
    std::cout << '\n';
  }
  std::cout << path->length << " steps\n";
}
