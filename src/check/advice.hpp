#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/evidence.hpp"
#include "engine/game.hpp"

namespace faden::check {

// Finds a player's way to a win. It keeps the way that it found, since two searches from neighbouring states
// could send the player back and forth.
class Adviser {
 public:
  struct Advice {
    std::optional<bool> is_winnable;  // empty if the search could not tell
    std::vector<Move> moves;          // to a win
    int undo_steps = 0;               // if not winnable: how far back it still was, or 0 if that is not known
  };
  Advice advise(const Game& game, const Limits& limits, std::optional<int> forced_face);

 private:
  std::optional<bool> find_way(const World& world, const State& state, const Budget& budget,
                               std::optional<int> forced_face);
  int steps_back_to_a_win(const Game& game, const Budget& budget, std::optional<int> forced_face);

  std::string source_;  // of the story that the way is for
  std::vector<Move> way_;
  std::vector<Table<VarId, Value>> values_;  // before each of its moves
};

// For a nudge: the item that the first moves are about, and the place where that is.
struct Topic {
  Noun item = Noun::none;
  std::optional<PlaceId> place;
};
Topic topic_of(const World& world, const State& state, const std::vector<Move>& moves);

}  // namespace faden::check
