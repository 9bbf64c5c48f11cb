#include "web/unpack.hpp"

#include <cstdint>
#include <nlohmann/json.hpp>

#include "compile/compile.hpp"
#include "scott/scott.hpp"

namespace faden::web {
namespace {

MapRows unpack_map(const nlohmann::json& packed) {
  MapRows map{
      packed["rows"].get<std::vector<std::string>>(), grid::Grid(packed["width"], packed["height"]), {}};
  const std::string walls = packed["walls"];
  for (int index = 0; index < std::ssize(walls); ++index) {
    map.walls.set({index % map.walls.width(), index / map.walls.width()}, walls[index] == '#');
  }
  for (const auto& object : packed["objects"])
    map.objects.push_back({object["name"], {object["x"], object["y"]}});
  return map;
}

}  // namespace

Result<World, Errors> unpack_story(const nlohmann::json& story, const Files& files) {
  const std::string name = story["name"];
  const auto source = files.read(name, SIZE_MAX);
  if (!source) return Errors{source.error()};
  if (story.contains("scott")) {  // It lists the message that wins, if there is one.
    const auto wins = story["scott"].get<std::vector<std::string>>();
    auto game = scott::compile(name, *source, wins.empty() ? std::nullopt : std::optional(wins.front()));
    if (!game) return Errors{game.error()};
    return *std::move(game);
  }

  const auto read_map = [&](const std::string& path,
                            const std::vector<std::string>& layers) -> Result<MapRows> {
    for (const auto& map : story["maps"]) {
      if (map["path"] == path && map["layers"].get<std::vector<std::string>>() == layers)
        return unpack_map(map);
    }
    return Error{"the page lacks this map"};
  };
  auto world = compile(name, *source, {&files, read_map, ""});
  if (!world) return world;
  world->offer_flags = story.value("offer_flags", std::vector<std::string>());
  if (!story.value("has_id", true)) world->home = "";
  // Saves know a Twine story's passages by their own names, and not by those of its translation.
  for (std::size_t index = 0; index < story["passages"].size(); ++index) {
    Place& place = world->places[static_cast<PlaceId>(index)];
    place.name = place.plain_title = story["passages"][index];
  }
  return world;
}

}  // namespace faden::web
