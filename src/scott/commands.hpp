#pragma once

#include "scott/rules.hpp"

namespace faden::scott {

// Gives the World its vocabulary, and a verb for each command that can be typed and does something of its
// own. `World::end_of_turn` must be set.
void add_commands(Stage& stage, const std::vector<Translated>& rules);

}  // namespace faden::scott
