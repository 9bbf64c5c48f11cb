#include "publish/pack.hpp"

#include <nlohmann/json.hpp>

#include "base/unicode.hpp"
#include "compile/compile.hpp"
#include "import/twine/twine.hpp"
#include "load/format.hpp"
#include "load/resources.hpp"
#include "load/twine_story.hpp"

namespace faden::publish {
namespace {

using nlohmann::json;

// Keeps a copy of each source that the compiler reads.
class PackingFiles final : public Files {
 public:
  PackingFiles(const Files& files, json& copies) : files_(files), copies_(copies) {}

  Result<std::string> read(const std::string& path, std::size_t limit) const override {
    auto bytes = files_.read(path, limit);
    if (const auto text = bytes ? decode_text(*bytes) : bytes) copies_[path] = *text;
    return bytes;
  }

 private:
  const Files& files_;
  json& copies_;
};

json pack_map(const MapRows& map) {
  std::string walls;
  for (int y = 0; y < map.walls.height(); ++y) {
    for (int x = 0; x < map.walls.width(); ++x) walls += map.walls.at({x, y}) ? '#' : '.';
  }
  json objects = json::array();
  for (const auto& [name, at] : map.objects) objects.push_back({{"name", name}, {"x", at.x}, {"y", at.y}});
  return {{"rows", map.rows},
          {"width", map.walls.width()},
          {"height", map.walls.height()},
          {"walls", walls},
          {"objects", objects}};
}

}  // namespace

Result<json, Errors> pack_story(const StorySource& source) {
  json story{
      {"name", source.name}, {"files", json::object()}, {"maps", json::array()}, {"passages", json::array()}};
  const StoryFormat format = format_of(source.name, source.bytes);
  if (format == StoryFormat::scott) {
    const auto text = decode_text(source.bytes);
    if (!text) return Errors{text.error()};
    story["files"][source.name] = *text;
    story["scott"] = source.win ? json::array({*source.win}) : json::array();
    return {std::move(story)};
  }
  if (format == StoryFormat::twine) {
    const auto twine = load_twine(source.name, source.bytes,
                                  source.win ? std::vector{*source.win} : std::vector<std::string>{});
    if (!twine) return twine.error();
    const std::string name = source.name.ends_with('/') ? "story.twee" : source.name;
    story["name"] = name;
    story["files"][name] = twine->translation.source;
    for (const Place& place : twine->world.places) story["passages"].push_back(place.name);
    story["offer_flags"] = twine->world.offer_flags;
    story["has_id"] = twine->translation.has_id;
    return {std::move(story)};
  }

  const auto read_map = [&](const std::string& path, const std::vector<std::string>& layers) {
    auto map = resources_in(*source.files, "").read_map(path, layers);
    if (!map) return map;
    json& packed = story["maps"].emplace_back(pack_map(*map));
    packed["path"] = path;
    packed["layers"] = layers;
    return map;
  };
  const PackingFiles files(*source.files, story["files"]);
  const auto world = compile(source.name, source.bytes, {&files, read_map, ""});
  if (!world) return world.error();
  story["files"][source.name] = *decode_text(source.bytes);
  return {std::move(story)};
}

std::string language_tag(const World& world, const StorySource& source) {
  return format_of(source.name, source.bytes) == StoryFormat::twine ? "" : world.language;
}

}  // namespace faden::publish
