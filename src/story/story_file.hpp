#pragma once

#include <string>

#include "faden/result.hpp"

namespace faden::story {

// A story on the disk, as `load_story` takes it.
struct StoryFile {
  std::string folder;  // that it stands in: empty, or ending in "/"
  std::string name;    // ends in "/" for a Tweego folder
  std::string bytes;
};

Result<StoryFile> read_story_file(const std::string& path);

}  // namespace faden::story
