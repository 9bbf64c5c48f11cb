#pragma once

#include "games/skirmish.hpp"

namespace faden::games {

// The computer's next order. It is given its own side's outlook, and so cannot know more than a person would.
Order choose_order(const Outlook& outlook);

}  // namespace faden::games
