#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "import/tiled.hpp"

namespace faden::import::tiled {
namespace {

Chunk chunk_of_xml(pugi::xml_node frame, pugi::xml_node data) {
  Chunk chunk{frame.attribute("x").as_llong(), frame.attribute("y").as_llong(),
              frame.attribute("width").as_llong(), frame.attribute("height").as_llong(), data.text().get()};
  for (const pugi::xml_node tile : data.children("tile"))
    chunk.listed.push_back(tile.attribute("gid").as_uint());
  return chunk;
}

Layer layer_of_xml(pugi::xml_node node, const std::vector<std::string>& groups, bool infinite) {
  const pugi::xml_node data = node.child("data");
  Layer layer{node.attribute("name").value(), groups, data.attribute("encoding").value(),
              data.attribute("compression").value()};
  if (!infinite) layer.chunks.push_back(chunk_of_xml(node, data));
  for (const pugi::xml_node chunk : data.children("chunk"))
    layer.chunks.push_back(chunk_of_xml(chunk, chunk));
  return layer;
}

Object object_of_xml(pugi::xml_node node) {
  const auto real = [&](const char* name) {
    const pugi::xml_attribute value = node.attribute(name);
    return value.empty() ? std::nullopt : std::optional(value.as_double());
  };
  Object object{node.attribute("name").value(),
                {real("x").value_or(0), real("y").value_or(0)},
                real("width"),
                real("height"),
                real("rotation"),
                node.attribute("gid").as_uint(),
                node.attribute("template").value()};
  for (const char* shape : {"polygon", "polyline"}) {
    for (const std::string_view point : split_words(node.child(shape).attribute("points").value())) {
      Offset& corner = object.corners.emplace_back();
      const std::string_view y = point.substr(point.find(',') + 1);
      std::from_chars(point.data(), point.data() + point.size(), corner.x);
      std::from_chars(y.data(), y.data() + y.size(), corner.y);
    }
  }
  return object;
}

std::vector<Tileset> tilesets_of_xml(pugi::xml_node parent) {
  std::vector<Tileset> tilesets;
  for (const pugi::xml_node node : parent.children("tileset")) {
    tilesets.push_back({node.attribute("firstgid").as_uint(),
                        node.attribute("source").value(),
                        node.attribute("objectalignment").value(),
                        {node.attribute("tilewidth").as_double(), node.attribute("tileheight").as_double()}});
  }
  return tilesets;
}

// False if the groups are too deep.
bool add_xml_layers(pugi::xml_node parent, std::vector<std::string>& groups, Map& map) {
  for (const pugi::xml_node node : parent.children()) {
    const std::string_view kind = node.name();
    if (kind == "layer") {
      map.layers.push_back(layer_of_xml(node, groups, map.infinite));
    } else if (kind == "objectgroup") {
      for (const pugi::xml_node object : node.children("object"))
        map.objects.push_back(object_of_xml(object));
    } else if (kind == "group") {
      groups.emplace_back(node.attribute("name").value());
      if (groups.size() > max_group_depth || !add_xml_layers(node, groups, map)) return false;
      groups.pop_back();
    }
  }
  return true;
}

}  // namespace

Result<Map> read_xml(std::string_view bytes) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(bytes.data(), bytes.size()); !parsed) {
    Error error{fmt::format("this is not valid XML: {}", parsed.description()),
                "save the map again from Tiled"};
    error.line = 1 + static_cast<int>(std::ranges::count(bytes.substr(0, parsed.offset), '\n'));
    return error;
  }
  const pugi::xml_node root = document.child("map");
  if (root.empty()) return Error{"this is not a Tiled map: it has no <map>"};
  Map map{root.attribute("orientation").as_string("orthogonal"),
          root.attribute("infinite").as_bool(),
          root.attribute("width").as_llong(),
          root.attribute("height").as_llong(),
          root.attribute("tilewidth").as_double(),
          root.attribute("tileheight").as_double()};
  std::vector<std::string> groups;
  if (!add_xml_layers(root, groups, map)) return groups_too_deep();
  map.tilesets = tilesets_of_xml(root);
  return map;
}

Part read_xml_part(std::string_view bytes) {
  pugi::xml_document document;
  if (!document.load_buffer(bytes.data(), bytes.size())) return {};
  const pugi::xml_node model = document.child("template");
  if (model.child("object").empty()) return {{}, tilesets_of_xml(document)};
  return {object_of_xml(model.child("object")), tilesets_of_xml(model)};
}

}  // namespace faden::import::tiled
