#pragma once

#include <nlohmann/json_fwd.hpp>

#include "base/files.hpp"
#include "world/world.hpp"

namespace faden::web {

// Compiles the story that publish/pack.cpp describes, from the files that went with it.
Result<World, Errors> unpack_story(const nlohmann::json& story, const Files& files);

}  // namespace faden::web
