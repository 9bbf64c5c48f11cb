#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/source.hpp"
#include "world/world.hpp"

// One HTML file that holds the engine, and needs nothing else.
namespace faden::publish {

struct StorySource;

// WebAssembly, as `packed_module` gives it.
struct PageModules {
  std::string engine{};
  std::string hints{};
};

Result<std::string, Errors> write_story_page(const std::shared_ptr<const World>& world,
                                             const StorySource& source, std::string_view authors_css,
                                             const PageModules& modules);

// `game` is "race" or "ambush".
std::string write_game_page(const std::string& game, std::string_view authors_css, const std::string& engine);

// With no story or engine, for a script that has its views from elsewhere.
std::string write_empty_page(const std::string& script, std::string_view css);

}  // namespace faden::publish
