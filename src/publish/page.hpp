#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "world/world.hpp"

// One HTML file that holds the engine, and needs nothing else.
namespace faden::publish {

struct StorySource;

Result<std::string, Errors> write_story_page(const std::shared_ptr<const World>& world,
                                             const StorySource& source, std::string_view authors_css);

// `game` is "race" or "ambush".
Result<std::string, Errors> write_game_page(const std::string& game, std::string_view authors_css);

}  // namespace faden::publish
