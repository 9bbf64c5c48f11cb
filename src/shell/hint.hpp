#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/game.hpp"

namespace faden {

// What a search from the player's state found.
struct Hint {
  enum class Kind : std::uint8_t {
    move,     // `action` leads toward a win, if the dice show `faces`
    lost,     // no win is left, but there was one `undo_steps` calls of `Game::undo` ago (0: none is known)
    unknown,  // the search ran out of time
    no_win,   // the story has no winning ending
    pending,  // the search runs elsewhere, and its caller will ask again
  };
  Kind kind = Kind::unknown;
  Action action{};
  std::vector<int> faces{};
  // For a nudge that does not give the move away: the item and the place that matter next.
  Noun about = Noun::none;
  std::optional<PlaceId> where{};
  int undo_steps = 0;
};

using HintFunction = std::function<Hint(const Game&)>;

}  // namespace faden
