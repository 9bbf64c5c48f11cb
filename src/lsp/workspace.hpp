#pragma once

#include <map>
#include <string>
#include <vector>

#include "lsp/story.hpp"

namespace faden::lsp {

using Stories = std::map<std::string, StoryPointer>;  // by path

// The open files, and the stories that they are part of.
class Workspace {
 public:
  // Opens the file, or gives it a new text.
  void edit(const std::string& path, std::string text);
  void close(const std::string& path);
  void notice_disk_change() { roots_.clear(); }

  const Buffers& buffers() const { return buffers_; }

  // The stories of all open files. One that has not changed keeps its address.
  Stories refresh();

  // The stories that include this file, or else the file's own. There is at least one.
  std::vector<StoryPointer> stories_with(const std::string& path);

 private:
  StoryPointer story_at(const std::string& path);
  std::vector<std::string> find_roots(const std::string& path);

  Buffers buffers_;
  Stories compiled_;
  std::map<std::string, std::vector<std::string>> roots_;  // of each file's stories; slow to find
};

}  // namespace faden::lsp
