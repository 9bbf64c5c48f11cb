#pragma once

#include <cstdint>
#include <optional>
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

// In pixels.
struct Offset {
  double x = 0;
  double y = 0;
};

// In pixels and degrees. What it leaves out, its template may give.
struct Object {
  std::string name;
  Offset at;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> rotation;
  std::uint32_t tile = 0;
  std::string template_file;
  std::vector<Offset> corners{};  // of a polygon or polyline, from `at`
};

struct Tileset {
  std::uint32_t first_tile = 0;
  std::string file;  // if the rest is kept there
  std::string alignment;
  Offset tile_size;
};

// A file that a map refers to: a template has an object and maybe its tileset, and a tileset's file has that.
struct Part {
  std::optional<Object> object;
  std::vector<Tileset> tilesets;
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
  std::vector<Tileset> tilesets;
};

Result<Map> read_xml(std::string_view bytes);
Result<Map> read_json(std::string_view bytes);
// These give an empty one for what is none.
Part read_xml_part(std::string_view bytes);
Part read_json_part(std::string_view bytes);

// The chunk's tiles, row by row. Its size must have been checked.
Result<std::vector<std::uint32_t>> unpack(const Layer& layer, const Chunk& chunk);

struct Centre {
  std::string name;
  Offset at;
};
// Of the objects that have a name. It notes in `references` which files it needs.
std::vector<Centre> centres_of(const Map& map, std::string_view path, const Files& files,
                               References& references);

// `path` is the map's own among `files`.
Result<MapFile> to_map_file(const Map& map, std::span<const std::string> wall_layers, std::string_view path,
                            const Files& files);

inline Error groups_too_deep() {
  return {"groups of layers are nested more than " + std::to_string(max_group_depth) + " deep"};
}

}  // namespace faden::import::tiled
