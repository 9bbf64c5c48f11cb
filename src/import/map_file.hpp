#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "faden/grid.hpp"
#include "faden/result.hpp"

namespace faden::import {

// Room for the largest map as text, or with any compression.
inline constexpr std::size_t max_map_bytes = std::size_t{256} << 20U;

// A Tiled object that has a name, on the field under its centre. That may be a wall, or off the map.
struct MapObject {
  std::string name;
  grid::Point at;
  bool operator==(const MapObject&) const = default;
};

// The templates and tilesets that the objects need.
struct References {
  std::vector<std::string> paths;
  std::vector<std::string>
      failures;  // why one could not be read; the objects then do without it, as in Tiled
};

struct MapFile {
  // One character a field, in UTF-8: a text map's own glyphs, or "#" and "." for a Tiled map.
  std::vector<std::string> rows;
  grid::Grid walls;
  std::vector<MapObject> objects;
  References references;
};

// Whether the name ends in .txt, .map, .tmx, .tmj or .json.
bool is_map_file(std::string_view name);

// Reads a Tiled map (.tmx, .tmj, .json), or under any other name a text map. Errors name the file.
// With no `wall_layers`, a Tiled map's walls are its only tile layer, or the one called walls or collision.
// `name` is its path among `files`.
Result<MapFile> read_map(std::string_view name, std::string_view bytes,
                         std::span<const std::string> wall_layers, const Files& files = MemoryFiles());

}  // namespace faden::import
