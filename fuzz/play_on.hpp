#pragma once

#include <memory>
#include <string_view>

#include "shell/session.hpp"

namespace faden::fuzz {

// Aborts with these words unless the promise is kept.
void require(bool kept, std::string_view promise, std::string_view detail = {});

// Takes all that a screen shows, which must be text.
void show(const Session& session, const Reply& reply);

// Makes a few moves, always the same for one state, takes one back, and saves and loads.
void play_on(Session& session, const std::shared_ptr<const World>& world);

}  // namespace faden::fuzz
