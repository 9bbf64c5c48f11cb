#include "load/resources.hpp"

#include "import/map_file.hpp"

namespace faden {
namespace {

Result<MapRows> read_map_rows(const Files& files, const std::string& path,
                              const std::vector<std::string>& layers) {
  const auto bytes = files.read(path, import::max_map_bytes);
  if (!bytes) return bytes.error();
  auto map = import::read_map(path, *bytes, layers, files);
  if (!map) return map.error();
  MapRows rows{std::move(map->rows),
               std::move(map->walls),
               {},
               std::move(map->references.paths),
               std::move(map->references.failures)};
  for (import::MapObject& object : map->objects) rows.objects.push_back({std::move(object.name), object.at});
  return rows;
}

}  // namespace

Resources resources_in(const Files& files, const std::string& folder) {
  const auto read_map = [&files](const std::string& path, const std::vector<std::string>& layers) {
    return read_map_rows(files, path, layers);
  };
  return {&files, read_map, folder};
}

}  // namespace faden
