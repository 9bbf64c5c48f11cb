#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "shell/session.hpp"

namespace faden {

// How `--watch` and `--record` take part in a game. Either may be empty.
struct PlayHooks {
  // Reloads the session if the story has changed. A Reply that is not `understood` holds the story's errors.
  std::function<std::optional<Reply>()> poll{};
  // Hears each line that the session has answered.
  std::function<void(std::string_view line, const Reply& reply)> heard{};
};

}  // namespace faden
