#pragma once

#include <string>
#include <variant>
#include <vector>

#include "shell/screens/plays.hpp"

// Puts a command together from buttons, so that all that can be typed can be picked too. What is listed
// depends on what the player can see and not on what would work, so that it gives no puzzle away.
namespace faden::shell {

struct NextParts {
  struct Part {
    std::string label;
    std::variant<std::string, Draft> effect;  // the line, once it is whole
  };
  std::vector<Part> parts;
  bool has_more = false;  // the draft with `more` set gives less likely ones
};

NextParts next_parts(const StoryPlay& play, const Draft& draft);

// The same for a story whose verbs are whole lines of a verb and a noun, as a Scott Adams game's are.
bool has_lines_for_verbs(const World& world);
NextParts next_words(const StoryPlay& play, const Draft& draft);

}  // namespace faden::shell
