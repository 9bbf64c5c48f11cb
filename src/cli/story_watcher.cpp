#include "cli/story_watcher.hpp"

#include "cli/open_story.hpp"

namespace faden::cli {

StoryWatcher::StoryWatcher(std::string path, std::optional<std::string> win, const World& world)
    : path_(std::move(path)), win_(std::move(win)) {
  watch(path_);
  watch_files_of(world);
}

void StoryWatcher::watch_files_of(const World& world) {
  for (const SourceFile& file : world.files) watch(file.name);
  for (const std::string& file : world.map_files) watch(path_.substr(0, path_.rfind('/') + 1) + file);
}

// The stamps are taken before the files are read, so a write during a reload causes another.
bool StoryWatcher::take_changes() {
  bool changed = false;
  for (auto& [path, stamp] : stamps_) {
    const auto now = stamp_of(path);
    changed = std::exchange(stamp, now) != now || changed;
  }
  return changed;
}

std::optional<Reply> StoryWatcher::poll(Session& session) {
  // An editor may take the file away for a moment as it saves.
  if (!stamp_of(path_)) return std::nullopt;
  // An error may be mended in a file that nothing names yet, such as an include that was missing.
  const bool changed = take_changes();
  if (!changed && errors_.empty()) return std::nullopt;

  const auto story = open_story(path_, win_);
  std::string errors;
  if (story) {
    watch_files_of(*story->world);
    auto reply = session.reload(story->world);
    if (reply) {
      errors_.clear();
      return *std::move(reply);
    }
    errors = format_error(reply.error());
  } else {
    for (const Error& error : story.error()) errors += format_error(error);
  }
  if (std::exchange(errors_, errors) == errors && !changed) return std::nullopt;
  return Reply{.text = {{Role::report, errors + "The story goes on as it was.\n"}}, .understood = false};
}

}  // namespace faden::cli
