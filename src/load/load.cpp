#include "load/load.hpp"

#include "compile/compile.hpp"
#include "import/map_file.hpp"
#include "load/twine_story.hpp"
#include "scott/scott.hpp"

namespace faden {
namespace {

Result<MapRows> read_map_rows(const Files& files, const std::string& path,
                              const std::vector<std::string>& layers) {
  const auto bytes = files.read(path, import::max_map_bytes);
  if (!bytes) return bytes.error();
  auto map = import::read_map(path, *bytes, layers);
  if (!map) return map.error();
  MapRows rows{std::move(map->rows), std::move(map->walls), {}};
  for (import::MapObject& object : map->objects) rows.objects.push_back({std::move(object.name), object.at});
  return rows;
}

}  // namespace

Result<World, Errors> load_story(const std::string& name, std::string_view bytes, const Files& files,
                                 const LoadOptions& options) {
  if (scott::is_scott_file(name, bytes)) {
    auto world = scott::compile(options.folder + name, bytes, options.win);
    if (!world) return Errors{world.error()};
    return *std::move(world);
  }
  if (twine::is_twine_file(name, bytes)) {
    auto story = load_twine(options.folder + name, bytes,
                            options.win ? std::vector{*options.win} : std::vector<std::string>{});
    if (!story) return story.error();
    return std::move(story->world);
  }
  if (options.win) return Errors{{"--win is for imported stories", "write 'ending NAME win' in the story"}};
  const auto read_map = [&](const std::string& path, const std::vector<std::string>& layers) {
    return read_map_rows(files, path, layers);
  };
  return compile(name, bytes, {&files, read_map, options.folder});
}

}  // namespace faden
