#pragma once

#include <cstdint>

#include "shell/view.hpp"

// The colours of the window, and of boards in a terminal.
namespace faden::front {

struct Rgb {
  std::uint8_t red;
  std::uint8_t green;
  std::uint8_t blue;
};

constexpr Rgb rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
          static_cast<std::uint8_t>(hex)};
}

inline constexpr Rgb background = rgb(0x14161c);

// With the nearest that keeps things apart in xterm's 256 colours, and in the basic 8. -1 is the background.
struct Colour {
  Rgb exact;
  short of_256;
  short of_8;
};

constexpr Colour colour_of(shell::Hue hue) {
  using enum shell::Hue;
  switch (hue) {
    case plain: break;
    case dim: return {rgb(0x969ba8), 245, 7};
    case accent: return {rgb(0xf0735a), 203, 1};
    case good: return {rgb(0x86cf8e), 114, 2};
    case bad: return {rgb(0xff6b6b), 203, 1};
    case item: return {rgb(0xe9c46a), 221, 3};
    case mouse: return {rgb(0xffffff), 231, 7};
    case blue: return {rgb(0x4cc3ff), 45, 6};
    case green: return {rgb(0x5fe06a), 82, 2};
    case yellow: return {rgb(0xffd83d), 226, 3};
    case violet: return {rgb(0xd98cff), 207, 5};
  }
  return {rgb(0xe8e4da), 254, 7};
}

constexpr Colour colour_of(shell::Tile tile) {
  using enum shell::Tile;
  switch (tile) {
    case unknown: break;
    case floor: return {rgb(0x363b48), 237, 0};
    case wall: return {rgb(0x9a8f7a), 144, 4};
    case remembered_floor: return {rgb(0x20232c), 234, 0};
    case remembered_wall: return {rgb(0x55524a), 240, 4};
    case danger: return {rgb(0x6e2a2e), 88, 1};
    case range: return {rgb(0x2b4a63), 24, 0};
    case goal: return {rgb(0x3fae6a), 35, 2};
    case thread: return {rgb(0xe2533c), 160, 1};
    case stone: return {rgb(0x5c3a3a), 52, 5};
    case way: return {rgb(0xe0a83a), 178, 3};
    case lettering: return {rgb(0xe8dcc0), 179, 3};
    case blue_trail: return {rgb(0x1e8fd6), 32, 0};
    case green_trail: return {rgb(0x2f9e3c), 28, 0};
    case yellow_trail: return {rgb(0xa8921c), 136, 0};
    case violet_trail: return {rgb(0x9a4fd6), 127, 0};
  }
  return {rgb(0x0b0c10), 232, 0};
}

// A race has as much wall as floor, and its runners are small: its walls must stay behind them.
// The title is a fine board too, and has no ground.
constexpr Colour colour_of(shell::Tile tile, bool fine) {
  if (fine && tile == shell::Tile::unknown) return {background, -1, -1};
  if (fine && tile == shell::Tile::wall) return {rgb(0x626a82), 60, 4};
  if (fine && tile == shell::Tile::floor) return {rgb(0x0c0d11), 232, 0};
  return colour_of(tile);
}

}  // namespace faden::front
