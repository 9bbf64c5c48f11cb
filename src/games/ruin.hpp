#pragma once

#include "base/random.hpp"
#include "faden/grid.hpp"

// The ground of both ambushes.
namespace faden::games {

// At two cells a field this fills a terminal of 80×24, with room for a few lines of text.
inline constexpr int ruin_width = 39;
inline constexpr int ruin_height = 17;

// A maze with no blind alley, and some halls broken into it for the sake of long, slanting lines of sight.
grid::Maze make_ruin(Random& random, int halls);

void clear_hall(grid::Grid& walls, grid::Point corner, grid::Point size);

}  // namespace faden::games
