#pragma once

#include <string>
#include <vector>

#include "import/twine/twine.hpp"
#include "world/world.hpp"

namespace faden {

struct TwineStory {
  twine::Translation translation;
  World world;  // speaks of the Twine file: its positions, and its passages' names
};

// `path` is the file's name in messages, or ends in "/" if `bytes` are a joined Tweego folder.
// `wins` names the passages that win.
Result<TwineStory, Errors> load_twine(const std::string& path, std::string_view bytes,
                                      const std::vector<std::string>& wins,
                                      twine::Purpose purpose = twine::Purpose::play);

// A warning for the player, or nothing if the story has no `untranslated` line.
std::string what_is_not_carried_over(const World& world);

}  // namespace faden
