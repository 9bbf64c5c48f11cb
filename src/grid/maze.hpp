#pragma once

#include <string>
#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// The least width and height of a maze: two cells and their walls.
inline constexpr int min_maze_side = 5;

// What `MazeOptions::method` may be.
std::vector<std::string> maze_methods();

}  // namespace faden::grid
