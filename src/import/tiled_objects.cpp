#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "import/tiled.hpp"

// Where Tiled shows an object, which its template, its tileset and its shape all have a say in.
namespace faden::import::tiled {
namespace {

constexpr std::size_t max_part_bytes = std::size_t{16} << 20U;

// From a tile object's position to its centre, in shares of its size. Unless it is told otherwise, the
// position is the bottom left corner.
Offset way_to_centre(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") alignment = "bottomleft";
  const auto side = [](bool is_low, bool is_high) { return (is_low ? 0.5 : 0) - (is_high ? 0.5 : 0); };
  return {side(alignment.ends_with("left"), alignment.ends_with("right")),
          side(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

Offset middle_of(const std::vector<Offset>& corners) {
  const auto [left, right] = std::ranges::minmax(corners, {}, &Offset::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Offset::y);
  return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
}

// The map or a part, for what stands in it.
struct Source {
  std::string path;
  Part content;
};

class ObjectFinder {
 public:
  ObjectFinder(const Map& map, std::string_view path, const Files& files, References& references)
      : map_(map), own_{std::string(path), {{}, map.tilesets}}, files_(files), references_(references) {}

  std::optional<Centre> centre_of(Object object) {
    const Source* tiles_from = &own_;
    if (!object.template_file.empty()) {
      const Source& source = part(own_, object.template_file);
      if (object.tile == 0) tiles_from = &source;
      if (source.content.object) fill_in(object, *source.content.object);
    }
    if (object.name.empty()) return std::nullopt;

    Offset way{object.width.value_or(0) / 2, object.height.value_or(0) / 2};
    if (object.tile != 0) {
      const Tileset tileset = tileset_of(*tiles_from, object.tile & tile_bits);
      const Offset size =
          tileset.tile_size.x > 0 ? tileset.tile_size : Offset{map_.tile_width, map_.tile_height};
      const Offset shares = way_to_centre(tileset.alignment);
      way = {shares.x * (way.x > 0 ? 2 * way.x : size.x), shares.y * (way.y > 0 ? 2 * way.y : size.y)};
    } else if (!object.corners.empty()) {
      way = middle_of(object.corners);
    }
    // An object turns about its position.
    const double angle = object.rotation.value_or(0) * std::numbers::pi / 180;
    return Centre{object.name,
                  {object.at.x + way.x * std::cos(angle) - way.y * std::sin(angle),
                   object.at.y + way.x * std::sin(angle) + way.y * std::cos(angle)}};
  }

 private:
  static void fill_in(Object& object, const Object& model) {
    if (object.name.empty()) object.name = model.name;
    if (!object.width) object.width = model.width;
    if (!object.height) object.height = model.height;
    if (!object.rotation) object.rotation = model.rotation;
    if (object.tile == 0) object.tile = model.tile;
    if (object.corners.empty()) object.corners = model.corners;
  }

  Tileset tileset_of(const Source& source, std::uint32_t tile) {
    Tileset found;
    for (const Tileset& tileset : source.content.tilesets) {
      if (tileset.first_tile <= tile && tileset.first_tile >= found.first_tile) found = tileset;
    }
    if (found.file.empty()) return found;
    const std::vector<Tileset>& kept = part(source, found.file).content.tilesets;
    return kept.empty() ? Tileset{} : kept.front();
  }

  // Empty if it cannot be read.
  const Source& part(const Source& from, const std::string& file) {
    const auto path = resolve_path(from.path, file);
    const auto [entry, is_new] = parts_.try_emplace(path ? *path : file);
    Source& source = entry->second;
    if (!is_new) return source;
    source.path = entry->first;
    if (path) references_.paths.push_back(*path);
    const auto bytes = path ? files_.read(*path, max_part_bytes) : path;
    if (!bytes) {
      references_.failures.push_back(bytes.error().message);
      return source;
    }
    source.content = bytes->find('{') < bytes->find('<') ? read_json_part(*bytes) : read_xml_part(*bytes);
    if (!source.content.object && source.content.tilesets.empty())
      references_.failures.push_back(fmt::format("'{}' is no template or tileset of Tiled's", *path));
    return source;
  }

  const Map& map_;
  Source own_;
  const Files& files_;
  References& references_;
  std::map<std::string, Source> parts_;
};

}  // namespace

std::vector<Centre> centres_of(const Map& map, std::string_view path, const Files& files,
                               References& references) {
  ObjectFinder finder(map, path, files, references);
  std::vector<Centre> centres;
  for (const Object& object : map.objects) {
    if (auto centre = finder.centre_of(object)) centres.push_back(*std::move(centre));
  }
  return centres;
}

}  // namespace faden::import::tiled
