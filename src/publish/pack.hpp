#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/source.hpp"

namespace faden::publish {

// A story's file, as `load_story` takes it.
struct StorySource {
  std::string name;
  std::string bytes;
  const Files* files = nullptr;
  std::optional<std::string> win{};
};

// All that web/unpack.cpp needs to build the same World: the source with what it includes, and its maps as
// rows. A Twine story goes as its translation, so that the page needs no importer.
Result<nlohmann::json, Errors> pack_story(const StorySource& source);

}  // namespace faden::publish
