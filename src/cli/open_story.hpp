#pragma once

#include <memory>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "cli/command.hpp"
#include "world/world.hpp"

namespace faden::cli {

struct OpenedStory {
  std::shared_ptr<const World> world;
  std::shared_ptr<const Files> files;  // its folder
  std::string path;                    // empty for a bundled story
};

// `story` is a path, or the name of a bundled story where no such file exists.
Result<OpenedStory, Errors> open_story(const std::string& story, const std::optional<std::string>& win = {});

// Opens what STORY and --win name, or prints why it cannot.
std::optional<OpenedStory> open_story(const Arguments& arguments);

// The paths of all that the story is made of. A bundled one has none.
std::vector<std::string> files_of(const OpenedStory& story);

// The options that several commands share.
Option story_option();
Option win_option();
Option roll_option();
std::optional<int> forced_face_of(const Arguments& arguments);

}  // namespace faden::cli
