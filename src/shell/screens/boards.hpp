#pragma once

#include "shell/view.hpp"

namespace faden::shell {

// All of a map.
Board open_board(const grid::Grid& walls);

// A map as far as it is known, with what is out of sight dimmed.
Board fogged_board(const grid::Grid& walls, const grid::Grid& known, const grid::Grid& in_sight);

// Lays a tile over the floor that is known, where `where` is set.
void paint_floor(Board& board, const grid::Grid& where, Tile tile);

}  // namespace faden::shell
