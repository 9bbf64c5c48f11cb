#include "games/ruin.hpp"

namespace faden::games {

void clear_hall(grid::Grid& walls, grid::Point corner, grid::Point size) {
  for (int y = 0; y < size.y; ++y) {
    for (int x = 0; x < size.x; ++x) walls.set(corner + grid::Point{x, y}, false);
  }
}

grid::Maze make_ruin(Random& random, int halls) {
  grid::Maze maze = *grid::make_maze({"kruskal", ruin_width, ruin_height, random.next(), 1});
  // Ways lie on odd coordinates, so a hall with odd sides takes whole walls away.
  const auto odd = [&](int low, int high) { return low + 2 * random.below((high - low) / 2 + 1); };
  for (int hall = 0; hall < halls; ++hall) {
    const grid::Point size{odd(3, 7), odd(3, 5)};
    const grid::Point corner{odd(1, ruin_width - 1 - size.x), odd(1, ruin_height - 1 - size.y)};
    clear_hall(maze.walls, corner, size);
    if (size.y > 3 || size.x > 3)
      maze.walls.set(corner + grid::Point{odd(1, size.x - 2), odd(1, size.y - 2)});
  }
  return maze;
}

}  // namespace faden::games
