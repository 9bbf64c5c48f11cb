#pragma once

#include <memory>

#include "faden/story.hpp"
#include "world/world.hpp"

namespace faden::story {

// The way into a Story, which the installed header keeps shut.
struct Access {
  static Story story_of(World world);
  static std::shared_ptr<const World> world_of(const Story& story);
};

}  // namespace faden::story
