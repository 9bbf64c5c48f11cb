#include "import/map_file.hpp"

#include "base/files.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "import/text_map.hpp"
#include "import/tiled.hpp"

namespace faden::import {
namespace {

std::string extension_of(std::string_view name) {
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower_case(name.substr(dot + 1));
}

Result<MapFile> read_by_extension(std::string_view name, std::string_view bytes,
                                  std::span<const std::string> wall_layers, const Files& files) {
  const std::string extension = extension_of(name);
  if (extension == "tmx" || extension == "tmj" || extension == "json") {
    const auto map = extension == "tmx" ? tiled::read_xml(bytes) : tiled::read_json(bytes);
    return map ? tiled::to_map_file(*map, wall_layers, name, files) : map.error();
  }
  if (wall_layers.empty()) return read_text_map(bytes);
  return Error{"a text map has no layers, so none is called '" + wall_layers.front() + "'",
               "its walls are '#', '@' and 'T'"};
}

}  // namespace

bool is_map_file(std::string_view name) {
  const std::string extension = extension_of(name);
  for (const std::string_view known : {"txt", "map", "tmx", "tmj", "json"}) {
    if (extension == known) return true;
  }
  return false;
}

Result<MapFile> read_map(std::string_view name, std::string_view bytes,
                         std::span<const std::string> wall_layers, const Files& files) {
  if (bytes.size() > max_map_bytes) return file_too_large(std::string(name), max_map_bytes);
  if (bytes.empty()) return in_file({"the map is empty"}, name);
  auto map = read_by_extension(name, bytes, wall_layers, files);
  if (!map) return in_file(map.error(), name);
  return map;
}

}  // namespace faden::import
