#pragma once

#include "shell/shell.hpp"

namespace faden::shell {

// Whether the story is at a passage, page or ending, which has a screen to itself.
bool is_page_like(const StoryPlay& play);

// Whether a key is an answer by itself, rather than part of a line.
bool takes_single_keys(const StoryPlay& play);

// Lists the choices and buttons for the story as it now is, or for the next part of a command.
void make_offers(const Shell& shell, StoryPlay& play, const std::optional<Draft>& draft = {});

// What the player would type to go that way.
std::string line_for(const StoryPlay& play, Direction direction);

}  // namespace faden::shell
