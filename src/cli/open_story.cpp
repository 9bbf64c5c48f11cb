#include "cli/open_story.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "host/disk.hpp"
#include "load/bundled.hpp"
#include "load/load.hpp"
#include "story/story_file.hpp"

namespace faden::cli {
namespace {

Result<OpenedStory, Errors> load_from(OpenedStory story, const std::string& name,
                                      const Result<std::string>& bytes, const LoadOptions& options) {
  if (!bytes) return Errors{bytes.error()};
  auto world = load_story(name, *bytes, *story.files, options);
  if (!world) return world.error();
  if (world->home) world->home = real_path(story.path);
  story.world = std::make_shared<const World>(*std::move(world));
  return story;
}

}  // namespace

Result<OpenedStory, Errors> open_story(const std::string& story, const std::optional<std::string>& win) {
  const std::vector<std::string> bundled = bundled_story_names();
  const bool is_bundled = std::ranges::find(bundled, story) != bundled.end();
  if (is_bundled && !file_exists(story + "/.") == !file_exists(story)) {  // A folder does not hide it.
    const std::shared_ptr<const Files> files(std::shared_ptr<void>(), &bundled_files());
    const std::string name = story + ".faden";
    return load_from({.files = files}, name, files->read(name, max_story_bytes), {.win = win});
  }
  if (!file_exists(story)) {
    const std::string hint = file_exists(story + ".faden") ? fmt::format("did you mean {}.faden?", story)
                                                           : "the bundled stories are " + join(bundled, ", ");
    return Errors{{fmt::format("cannot read '{}': No such file or directory", story), hint}};
  }
  const auto file = story::read_story_file(story);
  if (!file) return Errors{file.error()};
  // A folder's transcripts lie beside it, and are named after it.
  const std::string path = file->folder + file->name.substr(0, file->name.find('/'));
  return load_from({.files = std::make_shared<FolderFiles>(file->folder), .path = path}, file->name,
                   file->bytes, {file->folder, win});
}

std::optional<OpenedStory> open_story(const Arguments& arguments) {
  auto story = open_story(*arguments.text("STORY"), arguments.text("--win"));
  if (story) return *std::move(story);
  for (const Error& error : story.error()) fail(error);
  return std::nullopt;
}

std::vector<std::string> files_of(const OpenedStory& story) {
  if (story.path.empty()) return {};
  const World& world = *story.world;
  const std::string folder = story.path.substr(0, story.path.rfind('/') + 1);
  std::vector<std::string> paths;
  for (const SourceFile& file : world.files) paths.push_back(file.name);
  for (const std::string& file : world.map_files) paths.push_back(folder + file);
  const auto add_pictures = [&](const auto& things) {
    for (const auto& thing : things) {
      if (thing.picture) paths.push_back(folder + thing.picture->path);
    }
  };
  add_pictures(world.places);
  add_pictures(world.items);
  for (const Sound& sound : world.sounds) paths.push_back(folder + sound.path);
  return paths;
}

Option story_option() {
  return suggesting(
      bundled_story_names(),
      {"STORY", Takes::text, "",
       "A .faden, Twine or Scott Adams file, a Tweego folder, or a bundled story's name", true});
}

Option win_option() {
  return {"--win", Takes::text, "TEXT", "The passage or message that wins, where the format marks none"};
}

Option roll_option() {
  return {"--roll", Takes::integer, "N", "Every die shows N, or its nearest face", false, 0, 1e6};
}

std::optional<int> forced_face_of(const Arguments& arguments) {
  const auto face = arguments.integer("--roll");
  return face ? std::optional(static_cast<int>(*face)) : std::nullopt;
}

}  // namespace faden::cli
