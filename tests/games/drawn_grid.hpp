#pragma once

#include <string>
#include <vector>

#include "games/route.hpp"

namespace faden::games {

inline grid::Grid drawn_grid(const std::vector<std::string>& rows) {
  grid::Grid walls(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (const grid::Point field : all_fields(walls)) walls.set(field, rows[field.y][field.x] == '#');
  return walls;
}

inline constexpr grid::Point east{1, 0};
inline constexpr grid::Point west{-1, 0};
inline constexpr grid::Point north{0, -1};
inline constexpr grid::Point south{0, 1};

}  // namespace faden::games
