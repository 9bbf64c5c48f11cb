#pragma once

#include <map>
#include <optional>
#include <string>

#include "host/user_folders.hpp"
#include "shell/session.hpp"

namespace faden::cli {

// Reloads a session when one of its story's files changes.
class StoryWatcher {
 public:
  StoryWatcher(std::string path, std::optional<std::string> win, const World& world);

  // As `PlayHooks::poll`. While the story has errors, the session keeps the last good one.
  std::optional<Reply> poll(Session& session);

 private:
  void watch(const std::string& path) { stamps_.try_emplace(path, stamp_of(path)); }
  void watch_files_of(const World& world);
  bool take_changes();

  std::string path_;
  std::optional<std::string> win_;
  std::map<std::string, std::optional<FileStamp>> stamps_;
  std::string errors_;  // as last shown
};

}  // namespace faden::cli
