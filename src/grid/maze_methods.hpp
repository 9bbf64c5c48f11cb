#pragma once

#include "base/random.hpp"
#include "faden/grid.hpp"

// Each method is given a grid that is all wall. Stories name mazes by their seed, so neither the numbers that
// a method draws nor their order may ever change.
namespace faden::grid {

// These leave the border closed.
void carve_backtracker(Grid& walls, Random& random);
void carve_wilson(Grid& walls, Random& random);
void carve_prim(Grid& walls, Random& random);
void carve_kruskal(Grid& walls, Random& random);
void carve_eller(Grid& walls, Random& random);
void carve_sidewinder(Grid& walls, Random& random);
void carve_division(Grid& walls, Random& random);
void grow_walls(Grid& walls, Random& random);

// This leaves many openings on the left and the right, of which some are joined.
void lay_glyphs(Grid& walls, Random& random);

}  // namespace faden::grid
