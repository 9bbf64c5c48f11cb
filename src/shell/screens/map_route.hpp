#pragma once

#include <vector>

#include "shell/screens/plays.hpp"

namespace faden::shell {

// The tiles from the player's to this one of the story's map, over ground that the player has seen and past
// those that do something when stepped on. It ends beside a goal that is in the way. Where no way is known,
// it is one step towards the goal.
std::vector<grid::Point> route_on_map(const StoryPlay& play, grid::Point goal);

}  // namespace faden::shell
