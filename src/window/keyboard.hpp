#pragma once

#include <vector>

#include "window/sdl.hpp"

namespace faden::front {

// What a key's going down or up means. The characters that it types come separately, as text.
void report_key(const SDL_KeyboardEvent& key, std::vector<Event>& events);

}  // namespace faden::front
