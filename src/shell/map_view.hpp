#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/state.hpp"

namespace faden {

// A tile as the player knows it. It gives away nothing that is out of sight.
struct MapCell {
  enum class Known : std::uint8_t { unknown, remembered, seen };
  enum class Kind : std::uint8_t { floor, wall, feature, door, item, person, player };
  Known known = Known::unknown;
  Kind kind = Kind::floor;
  std::string symbol = " ";  // one character, one cell wide
  ItemId item = Noun::none;  // of a door, item or person
};

struct MapView {
  grid::Point origin{};  // of the top left cell, on the story's map
  grid::Point player{};  // likewise
  int width = 0;
  int height = 0;
  std::vector<MapCell> cells;  // in reading order

  const MapCell& at(int column, int row) const { return cells[row * width + column]; }
};

// At most this many tiles around the player, or nothing if the player's last place was no map.
std::optional<MapView> map_view(const World& world, const State& state, int width, int height);

// One string a row, cut down to the part that is known.
std::vector<std::string> draw_map(const MapView& view);

}  // namespace faden
