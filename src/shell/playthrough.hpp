#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/game.hpp"
#include "engine/save.hpp"

namespace faden {

// A Game that also remembers what the passage and the page under the player said, so that it can show them
// again without running their statements twice. The World must outlive it.
class Playthrough {
 public:
  Playthrough(const World& world, std::uint64_t seed, std::optional<int> forced_face)
      : game_(world, seed, forced_face) {}

  const Game& game() const { return game_; }
  int moves() const { return moments_.back().moves; }

  // As Game's, but a passage that is returned to is told again.
  Events start(std::span<const int> faces);
  Events step(const Action& action, std::string_view typed = {});
  void fix_dice(std::span<const int> faces) { game_.fix_dice(faces); }

  // Changes the state behind the rules' back, and leaves the player's place alone.
  void alter(State state);

  Save save() const;
  // Tells where the player then is.
  Events restore(LoadedSave save);

  Events look();

  // What changes after this call is one step for `undo_line`.
  void begin_line() { line_begins_ = true; }
  bool undo_line();
  bool undo();

 private:
  using Told = std::shared_ptr<const Events>;

  // One for each state in the Game's history, and one for the present.
  struct Moment {
    Told passage{};
    Told page{};
    int moves = 0;
    bool begins_line = false;
    bool arrives = false;       // in a passage
    bool is_first = false;      // of a game or since a load, so that the story's `undo` goes no further
    std::size_t undone_to = 0;  // the story's `undo` led here, from when there were this many moments
  };

  // Goes back to the arrival before the present one, or before all those in the present passage.
  bool rewind(bool whole_visit);
  Events follow(Events events, Moment moment);
  void push(Moment moment);

  Game game_;
  std::vector<Moment> moments_;
  bool line_begins_ = true;
};

// What the passage or page would say if it were entered in this state. Nothing if it would lead elsewhere.
std::optional<SavedProse> preview_prose(const World& world, const State& state, PlaceId place);

}  // namespace faden
