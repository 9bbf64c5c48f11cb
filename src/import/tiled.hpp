#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/map_file.hpp"

// What Tiled's two formats have in common. Numbers are as the file gives them, and not yet checked.
namespace faden::import::tiled {

// The bits of a tile's number above these say how it is flipped. The number 0 is no tile.
inline constexpr std::uint32_t tile_bits = 0x0FFFFFFF;

// Groups are read by recursion.
inline constexpr std::size_t max_group_depth = 100;

// A rectangle of tiles. A finite map's layer is one chunk. It stays packed until it is needed.
struct Chunk {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::string text;                   // if the layer has an encoding
  std::vector<std::uint32_t> listed;  // if it has none
};

struct Layer {
  std::string name;
  std::vector<std::string> groups;  // that it lies in
  std::string encoding;
  std::string compression;
  std::vector<Chunk> chunks;
};

// In pixels and degrees.
struct Object {
  std::string name;
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  double rotation = 0;
  bool is_tile = false;
};

struct Map {
  std::string orientation;
  bool infinite = false;
  std::int64_t width = 0;
  std::int64_t height = 0;
  double tile_width = 0;
  double tile_height = 0;
  std::vector<Layer> layers;  // of tiles, in the file's order
  std::vector<Object> objects;
};

Result<Map> read_xml(std::string_view bytes);
Result<Map> read_json(std::string_view bytes);

// The chunk's tiles, row by row. Its size must have been checked.
Result<std::vector<std::uint32_t>> unpack(const Layer& layer, const Chunk& chunk);

Result<MapFile> to_map_file(const Map& map, std::span<const std::string> wall_layers);

inline Error groups_too_deep() {
  return {"groups of layers are nested more than " + std::to_string(max_group_depth) + " deep"};
}

}  // namespace faden::import::tiled
