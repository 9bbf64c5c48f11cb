#pragma once

#include <string>

#include "cli/map_drawing.hpp"
#include "faden/grid.hpp"

namespace faden::cli {

// A hexadecimal digit for each cell.
std::string maze_as_wall_bits(const grid::Grid& walls);

std::string maze_as_svg(const MapDrawing& drawing);
Result<std::string> maze_as_png(const MapDrawing& drawing);

// With its tileset in the file, the layers "walls" and, if it is marked, "solution", and the objects "entry"
// and "exit".
Result<std::string> maze_as_tmx(const MapDrawing& drawing, const grid::Maze& maze);

}  // namespace faden::cli
