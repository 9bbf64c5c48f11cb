#include "publish/starter.hpp"

#include <fmt/core.h>

#include "base/asset.hpp"
#include "load/load.hpp"
#include "shell/transcript.hpp"

namespace faden {

// For each language, a story with {title} in it and a transcript that has only the player's lines.
std::span<const Asset> starter_files();
std::span<const Asset> gamebook_starter_files();

}  // namespace faden

namespace faden::publish {
namespace {

std::string starter_source(std::string source, const std::string& title, const std::string& ifid) {
  constexpr std::string_view blank = "{title}";
  const std::size_t at = source.find(blank);
  source.insert(source.find('\n', at), fmt::format("\n  id \"{}\"", ifid));
  std::string quoted;
  for (const char byte : title) {
    if (byte == '\\' || byte == '"' || byte == '{' || byte == '*') quoted += '\\';
    quoted += byte;
  }
  return source.replace(at, blank.size(), quoted);
}

}  // namespace

std::vector<std::string> starter_languages() {
  std::vector<std::string> codes;
  for (const Asset& asset : starter_files()) {
    if (asset.name.ends_with(".faden")) codes.emplace_back(asset.name.substr(0, asset.name.find('.')));
  }
  return codes;
}

Result<Starter> write_starter(StoryKind kind, const std::string& language, const std::string& title,
                              const std::string& ifid) {
  const auto files = kind == StoryKind::gamebook ? gamebook_starter_files() : starter_files();
  const auto model = find_asset(files, language + ".faden");
  const auto played = find_asset(files, language + ".transcript");
  if (!model || !played) return Error{fmt::format("there is no such story to start from in '{}'", language)};
  std::string source = starter_source(std::string(*model), title, ifid);
  auto world = load_story("new.faden", source, MemoryFiles());
  if (!world) return world.error().front();
  const auto lines = read_transcript(*played);
  if (!lines) return lines.error();
  // The answers are played afresh, so they are always in the words of this release.
  return Starter{std::move(source),
                 write_transcript(replay(std::make_shared<const World>(*std::move(world)), *lines, {}))};
}

}  // namespace faden::publish
