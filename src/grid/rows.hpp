#pragma once

#include <string>
#include <vector>

#include "faden/grid.hpp"

namespace faden::grid {

// "#" for a wall and "." for a way.
std::vector<std::string> to_rows(const Grid& walls);

}  // namespace faden::grid
