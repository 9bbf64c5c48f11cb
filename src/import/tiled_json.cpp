#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/json_depth.hpp"
#include "import/tiled.hpp"

namespace faden::import::tiled {
namespace {

using Json = nlohmann::json;

// These give an empty value for what is missing or of another type, where the library's own would throw.
const Json& member(const Json& object, const char* name) {
  static const Json nothing;
  const auto found = object.find(name);
  return found == object.end() ? nothing : *found;
}

std::string text_member(const Json& object, const char* name) {
  const Json& value = member(object, name);
  return value.is_string() ? value.get<std::string>() : "";
}

double real_member(const Json& object, const char* name) {
  const Json& value = member(object, name);
  return value.is_number() ? value.get<double>() : 0;
}

// Some programs write 8.0 for 8.
std::int64_t whole_member(const Json& object, const char* name) {
  return static_cast<std::int64_t>(std::clamp(real_member(object, name), -1e18, 1e18));
}

Result<Done> add_json_chunk(const Json& node, Layer& layer) {
  Chunk& chunk = layer.chunks.emplace_back(Chunk{whole_member(node, "x"), whole_member(node, "y"),
                                                 whole_member(node, "width"), whole_member(node, "height"),
                                                 text_member(node, "data")});
  if (!member(node, "data").is_array()) return Done{};
  layer.encoding.clear();  // Tiled calls a plain list "csv" here.
  for (const Json& tile : member(node, "data")) {
    if (!tile.is_number_unsigned() || tile.get<std::uint64_t>() > std::numeric_limits<std::uint32_t>::max()) {
      return Error{fmt::format("the layer '{}' holds something that is not a tile's number", layer.name)};
    }
    chunk.listed.push_back(tile.get<std::uint32_t>());
  }
  return Done{};
}

Result<Done> add_json_tiles(const Json& node, const std::vector<std::string>& groups, Map& map) {
  Layer& layer = map.layers.emplace_back(Layer{
      text_member(node, "name"), groups, text_member(node, "encoding"), text_member(node, "compression")});
  if (!map.infinite) return add_json_chunk(node, layer);
  for (const Json& chunk : member(node, "chunks")) {
    if (auto added = add_json_chunk(chunk, layer); !added) return added;
  }
  return Done{};
}

Offset offset_of_json(const Json& node) { return {real_member(node, "x"), real_member(node, "y")}; }

Object object_of_json(const Json& node) {
  const auto real = [&](const char* name) {
    return node.contains(name) ? std::optional(real_member(node, name)) : std::nullopt;
  };
  Object object{text_member(node, "name"),
                offset_of_json(node),
                real("width"),
                real("height"),
                real("rotation"),
                static_cast<std::uint32_t>(whole_member(node, "gid")),
                text_member(node, "template")};
  for (const char* shape : {"polygon", "polyline"}) {
    for (const Json& corner : member(node, shape)) object.corners.push_back(offset_of_json(corner));
  }
  return object;
}

Tileset tileset_of_json(const Json& node) {
  return {static_cast<std::uint32_t>(whole_member(node, "firstgid")),
          text_member(node, "source"),
          text_member(node, "objectalignment"),
          {real_member(node, "tilewidth"), real_member(node, "tileheight")}};
}

Result<Done> add_json_layers(const Json& parent, std::vector<std::string>& groups, Map& map) {
  if (groups.size() > max_group_depth) return groups_too_deep();
  for (const Json& node : member(parent, "layers")) {
    const std::string kind = text_member(node, "type");
    if (kind == "tilelayer") {
      if (auto added = add_json_tiles(node, groups, map); !added) return added;
    } else if (kind == "objectgroup") {
      for (const Json& object : member(node, "objects")) map.objects.push_back(object_of_json(object));
    } else if (kind == "group") {
      groups.push_back(text_member(node, "name"));
      if (auto added = add_json_layers(node, groups, map); !added) return added;
      groups.pop_back();
    }
  }
  return Done{};
}

}  // namespace

Result<Map> read_json(std::string_view bytes) {
  if (json_nests_absurdly(bytes)) return groups_too_deep();
  const Json root = Json::parse(bytes, nullptr, /*allow_exceptions=*/false);
  if (root.is_discarded()) return Error{"this is not valid JSON in UTF-8", "save the map again from Tiled"};
  if (!member(root, "layers").is_array()) return Error{"this is not a Tiled map: it has no list of layers"};
  Map map{root.contains("orientation") ? text_member(root, "orientation") : "orthogonal",
          member(root, "infinite") == true,
          whole_member(root, "width"),
          whole_member(root, "height"),
          real_member(root, "tilewidth"),
          real_member(root, "tileheight")};
  std::vector<std::string> groups;
  if (const auto added = add_json_layers(root, groups, map); !added) return added.error();
  for (const Json& tileset : member(root, "tilesets")) map.tilesets.push_back(tileset_of_json(tileset));
  return map;
}

Part read_json_part(std::string_view bytes) {
  const Json root = Json::parse(json_nests_absurdly(bytes) ? "" : bytes, nullptr, /*allow_exceptions=*/false);
  if (root.contains("object"))
    return {object_of_json(member(root, "object")), {tileset_of_json(member(root, "tileset"))}};
  if (root.contains("tilewidth")) return {{}, {tileset_of_json(root)}};
  return {};
}

}  // namespace faden::import::tiled
