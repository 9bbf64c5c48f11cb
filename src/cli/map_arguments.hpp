#pragma once

#include <string_view>

#include "cli/command.hpp"
#include "faden/grid.hpp"

// What the commands that read a map have in common.
namespace faden::cli {

Option map_option();
Option walls_option();

// The walls of the map at this path, from the layers that --walls names.
Result<grid::Grid> read_walls(const std::string& path, const Arguments& arguments);

// Two whole numbers with one of the separators between them, as in "3,4" or "40x20".
std::optional<grid::Point> parse_pair(std::string_view text, std::string_view separators);

// The value of an option such as --from, which must be a field of the map.
Result<grid::Point> position_of(const Arguments& arguments, std::string_view option, const grid::Grid& map);

// As [[x,y],…].
std::string points_as_json(const std::vector<grid::Point>& points);

}  // namespace faden::cli
