#pragma once

#include "front/play_hooks.hpp"

namespace faden {

// Prints one JSON object for the first reply, and one for each line of standard input but `@roll`.
void play_json(Session& session, const Reply& first, const PlayHooks& hooks = {});

}  // namespace faden
