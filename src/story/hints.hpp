#pragma once

#include <optional>

#include "shell/hint.hpp"

namespace faden::story {

// Answers `hint` with the checker's searches, within a wait that a player will bear.
HintFunction searching_hints(std::optional<int> forced_face);

}  // namespace faden::story
