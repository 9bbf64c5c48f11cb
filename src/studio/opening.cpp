#include <algorithm>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/asset.hpp"
#include "base/text.hpp"
#include "compile/compile.hpp"
#include "import/base64.hpp"
#include "import/twine/tweego.hpp"
#include "load/bundled.hpp"
#include "load/format.hpp"
#include "load/load.hpp"
#include "load/twine_story.hpp"
#include "publish/ifid.hpp"
#include "publish/starter.hpp"
#include "studio/answers.hpp"

namespace faden {
std::span<const Asset> bundled_assets();
}  // namespace faden

namespace faden::studio {
namespace {

Json import_twine(const std::string& name, const std::string& bytes) {
  const auto story = load_twine(name, bytes, {}, twine::Purpose::editing);
  if (!story) return refusal(story.error());
  return {{"format", "twine"}, {"source", story->translation.source}};
}

std::uint64_t joined_words(std::uint64_t high, std::uint64_t low) { return (high << 32U) | low; }

}  // namespace

Json list_examples() {
  Json stories = Json::array();
  for (const std::string& name : bundled_story_names()) {
    const std::string file = name + ".faden";
    if (const auto world = load_story(file, *find_asset(bundled_assets(), file), bundled_files()))
      stories.push_back({{"name", name}, {"title", world->title}, {"language", world->language}});
  }
  return {{"stories", stories}, {"languages", publish::starter_languages()}};
}

// A bundled story's pictures and transcripts are named after it.
Json open_example(const std::string& name) {
  Json files;
  for (const Asset& asset : bundled_assets()) {
    if (asset.name == name + ".faden" ||
        (asset.name.starts_with(name + "-") && !asset.name.ends_with(".faden")))
      files[std::string(asset.name)] = import::to_base64(asset.bytes);
  }
  return files;
}

Json open_starter(const Json& request) {
  const Json& random = request["random"];
  const auto starter = publish::write_starter(
      request["kind"] == "gamebook" ? publish::StoryKind::gamebook : publish::StoryKind::parser_game,
      request["language"], printable(request["title"].get<std::string>()),
      publish::make_ifid(joined_words(random[0], random[1]), joined_words(random[2], random[3])));
  if (!starter) return refusal({starter.error()});
  return {{"source", starter->source}, {"transcript", starter->transcript}};
}

Json list_tweego_sources(const Json& request) {
  const auto paths = request["paths"].get<std::vector<std::string>>();
  return twine::tweego_sources({paths.begin(), paths.end()});
}

Json import_tweego_folder(const Json& request) {
  const auto joined = twine::join_folder(request["files"].get<std::map<std::string, std::string>>());
  return joined ? import_twine(request["name"].get<std::string>() + "/", *joined) : refusal({joined.error()});
}

Json identify_file(const std::string& name, const std::string& bytes) {
  if (!looks_like_story(name, bytes)) return {{"format", "other"}};
  if (!name.ends_with(".faden"))
    return format_of(name, bytes) == StoryFormat::twine ? import_twine(name, bytes)
                                                        : Json{{"format", "scott"}};
  SourceIndex index;
  std::ignore = compile(name, bytes, {}, &index);
  return {{"format", std::ranges::count(index.sections, "story", &Section::keyword) > 0 ? "faden" : "part"}};
}

}  // namespace faden::studio
