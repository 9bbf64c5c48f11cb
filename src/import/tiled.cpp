#include "import/tiled.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "grid/rows.hpp"
#include "import/map_size.hpp"

namespace faden::import::tiled {
namespace {

// Far enough for any real map, and near enough that sums fit an int.
constexpr std::int64_t farthest = 1'000'000'000;

// A small file can hold many layers that unpack to the largest size.
constexpr std::int64_t max_wall_tiles = std::int64_t{4} * grid::max_side * grid::max_side;

struct Extent {
  std::int64_t left = farthest;
  std::int64_t top = farthest;
  std::int64_t right = -farthest;
  std::int64_t bottom = -farthest;
};

// An infinite map reaches as far as any of its layers, so that positions do not depend on which are walls.
Result<Extent> extent_of(const Map& map) {
  Extent extent = map.infinite ? Extent{} : Extent{0, 0, map.width, map.height};
  if (!map.infinite && std::min(map.width, map.height) <= 0) {
    return Error{"the map is empty: its width and height must be numbers above 0"};
  }
  for (const Layer& layer : map.layers) {
    for (const Chunk& chunk : layer.chunks) {
      if (std::min(chunk.width, chunk.height) <= 0)
        return Error{fmt::format("the layer '{}' has no size", layer.name)};
      if (auto complaint = complaint_about_size(chunk.width, chunk.height)) return *complaint;
      if (std::min(chunk.x, chunk.y) < -farthest || std::max(chunk.x, chunk.y) > farthest) {
        return Error{fmt::format("the layer '{}' lies too far from the map's origin", layer.name)};
      }
      if (!map.infinite) continue;
      extent = {std::min(extent.left, chunk.x), std::min(extent.top, chunk.y),
                std::max(extent.right, chunk.x + chunk.width),
                std::max(extent.bottom, chunk.y + chunk.height)};
    }
  }
  if (auto complaint = complaint_about_size(extent.right - extent.left, extent.bottom - extent.top))
    return *complaint;
  return extent;
}

std::string list_of_layers(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.layers.size());
  for (const Layer& layer : map.layers) names.push_back(fmt::format("'{}'", layer.name));
  return "the tile layers are " + join(names, ", ");
}

// A group's name stands for all the layers in it.
bool answers_to(const Layer& layer, std::string_view name) {
  const std::string wanted = fold_name(name);
  const auto matches = [&](const std::string& own) { return fold_name(own) == wanted; };
  return matches(layer.name) || std::ranges::any_of(layer.groups, matches);
}

Result<std::vector<const Layer*>> choose_layers(const Map& map, std::span<const std::string> names) {
  if (map.layers.empty()) return Error{"the map has no tile layer"};
  for (const std::string& name : names) {
    if (std::ranges::any_of(map.layers, [&](const Layer& layer) { return answers_to(layer, name); }))
      continue;
    return Error{fmt::format("no tile layer is called '{}'", name), list_of_layers(map)};
  }
  std::vector<const Layer*> chosen;
  for (const Layer& layer : map.layers) {
    const auto named = [&](std::string_view name) { return answers_to(layer, name); };
    const bool usual = map.layers.size() == 1 || named("walls") || named("collision");
    if (names.empty() ? usual : std::ranges::any_of(names, named)) chosen.push_back(&layer);
  }
  if (!chosen.empty()) return chosen;
  return Error{"it is not clear which layer holds the walls; " + list_of_layers(map),
               "name it with --walls LAYER, or in a story with walls \"LAYER\""};
}

Result<grid::Grid> walls_of(const std::vector<const Layer*>& layers, const Extent& extent) {
  std::int64_t total = 0;
  for (const Layer* layer : layers) {
    for (const Chunk& chunk : layer->chunks) total += chunk.width * chunk.height;
  }
  if (total > max_wall_tiles) {
    return Error{
        fmt::format("the wall layers are too large: {} tiles, and the limit is {}", total, max_wall_tiles)};
  }
  grid::Grid walls(static_cast<int>(extent.right - extent.left),
                   static_cast<int>(extent.bottom - extent.top));
  for (const Layer* layer : layers) {
    for (const Chunk& chunk : layer->chunks) {
      const auto tiles = unpack(*layer, chunk);
      if (!tiles) return tiles.error();
      const grid::Point corner{static_cast<int>(chunk.x - extent.left),
                               static_cast<int>(chunk.y - extent.top)};
      const auto width = static_cast<int>(chunk.width);
      for (int i = 0; i < std::ssize(*tiles); ++i) {
        if (((*tiles)[i] & tile_bits) != 0) walls.set(corner + grid::Point{i % width, i / width});
      }
    }
  }
  return walls;
}

Result<MapObject> placed(const Centre& object, const Map& map, const Extent& extent) {
  const auto name = decode_text(object.name);
  if (!name) return name.error();
  const double x = std::floor(object.at.x / map.tile_width);
  const double y = std::floor(object.at.y / map.tile_height);
  if (std::abs(x) < farthest && std::abs(y) < farthest) {
    return MapObject{*name,
                     {static_cast<int>(x) - static_cast<int>(extent.left),
                      static_cast<int>(y) - static_cast<int>(extent.top)}};
  }
  return Error{fmt::format("the object '{}' lies on no field", *name),
               "check its position and the map's tile size"};
}

}  // namespace

Result<MapFile> to_map_file(const Map& map, std::span<const std::string> wall_layers, std::string_view path,
                            const Files& files) {
  if (map.orientation != "orthogonal") {
    return Error{fmt::format("the map is {}, and only orthogonal maps can be read", map.orientation)};
  }
  const auto layers = choose_layers(map, wall_layers);
  if (!layers) return layers.error();
  const auto extent = extent_of(map);
  if (!extent) return extent.error();
  auto walls = walls_of(*layers, *extent);
  if (!walls) return walls.error();
  MapFile file{grid::to_rows(*walls), *std::move(walls)};
  for (const Centre& object : centres_of(map, path, files, file.references)) {
    auto named = placed(object, map, *extent);
    if (!named) return named.error();
    file.objects.push_back(*std::move(named));
  }
  return file;
}

}  // namespace faden::import::tiled
