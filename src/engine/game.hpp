#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/action.hpp"
#include "engine/machine.hpp"

namespace faden {

// A story in play, with its history. The World must outlive it. Copies are independent.
class Game {
 public:
  // With `forced_face`, every die shows that or its nearest face. Call `start` or `restore` first.
  Game(const World& world, std::uint64_t seed, std::optional<int> forced_face = {});

  const World& world() const { return *world_; }
  const State& state() const { return state_; }

  // Begins the story, or begins it again, with these faces on the opening's first dice.
  Events start(std::span<const int> faces = {});

  // Makes a move that `is_offered`. `typed` is its line, the answer if it is a choice that asks for one,
  // or the number if its verb takes one.
  // A move whose jumps go round for ever is taken back, and reports `Message::loop`.
  Events step(const Action& action, std::string_view typed = {});

  // Runs a description. That is no move, but prose that varies remembers having been shown.
  Events describe(StmtId description) { return play(description, {}); }

  // The next dice show these faces.
  void fix_dice(std::span<const int> faces);

  // Goes on from another state of this World, such as a save's.
  void restore(State state);

  // How many calls of `start`, `step` and `restore` can be undone: all but the first.
  int depth() const { return static_cast<int>(history_.size()); }
  bool undo();

 private:
  // A move changes little, so the history keeps what it changed rather than each state.
  struct Entry {
    std::size_t changes = 0;   // the length of `changes_` before
    std::size_t explored = 0;  // and of `explored_`
    Dice dice;
    std::shared_ptr<const State> whole;  // where more changed than values
  };

  void remember(bool whole);
  Events play(StmtId program, Nouns nouns);
  void explore();

  const World* world_;
  std::optional<int> forced_face_;
  State state_;
  bool begun_ = false;
  std::vector<Entry> history_;
  Changes changes_;
  std::vector<Location> explored_;
};

// The state in which every variable has its first value and nothing has been played.
State first_values(const World& world, Dice dice, std::optional<int> forced_face = {});

}  // namespace faden
