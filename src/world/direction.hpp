#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace faden {

enum class Direction : std::uint8_t {
  north,
  south,
  east,
  west,
  northeast,
  northwest,
  southeast,
  southwest,
  up,
  down,
  inside,
  outside,
};

// The story language's keywords, in the order of Direction.
inline constexpr std::array<std::string_view, 12> direction_names{
    "north",     "south",     "east", "west", "northeast", "northwest",
    "southeast", "southwest", "up",   "down", "inside",    "outside"};

constexpr std::string_view name_of(Direction direction) {
  return direction_names[static_cast<std::size_t>(direction)];
}

constexpr Direction opposite(Direction direction) {
  const auto index = static_cast<unsigned>(direction);
  const bool diagonal = direction >= Direction::northeast && direction <= Direction::southwest;
  return static_cast<Direction>(index ^ (diagonal ? 3U : 1U));
}

}  // namespace faden
