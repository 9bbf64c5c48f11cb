#pragma once

#include "front/play_hooks.hpp"

namespace faden {

// Plays line by line on standard input and output, from the session's first reply until either ends.
void play_plain(Session& session, const Reply& first, const PlayHooks& hooks = {});

}  // namespace faden
