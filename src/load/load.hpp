#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.hpp"
#include "world/world.hpp"

namespace faden {

struct LoadOptions {
  std::string folder;              // put before file names in messages; empty, or ending in "/"
  std::optional<std::string> win;  // the passage or message that wins, where the format marks none
};

// Room for a published Twine page with its pictures. The compiler has a lower limit of its own.
inline constexpr std::size_t max_story_bytes = std::size_t{64} << 20U;

// By the file's name, or else by how it begins. A web page is a story only if Twine wrote it.
bool looks_like_story(std::string_view name, std::string_view bytes);

// Reads a story in any format. `files` is the folder that it stands in, under this name.
Result<World, Errors> load_story(const std::string& name, std::string_view bytes, const Files& files,
                                 const LoadOptions& options = {});

}  // namespace faden
