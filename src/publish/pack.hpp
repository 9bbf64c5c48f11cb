#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/source.hpp"
#include "world/world.hpp"

namespace faden::publish {

// A story's file, as `load_story` takes it.
struct StorySource {
  std::string name;
  std::string bytes;
  const Files* files = nullptr;
  std::optional<std::string> win{};
};

// For HTML's `lang`. Twine does not record a story's language, and an empty tag says that it is unknown.
std::string language_tag(const World& world, const StorySource& source);

// All that web/unpack.cpp needs to build the same World: the source with what it includes, and its maps as
// rows. A Twine story goes as its translation, so that the page needs no importer.
Result<nlohmann::json, Errors> pack_story(const StorySource& source);

}  // namespace faden::publish
