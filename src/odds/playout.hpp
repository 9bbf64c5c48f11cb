#pragma once

#include <vector>

#include "check/model/moves.hpp"
#include "engine/machine.hpp"

namespace faden::odds {

// A game with real dice, but with no prose and no history, so that a million moves take a second.
class Playout final : Director {
 public:
  explicit Playout(const World& world) : world_(world), moves_(world), blank_(blank_state(world)) {}

  // The games of one seed differ by their number.
  void begin(std::uint64_t seed, std::int64_t game);
  void go_on_from(const Table<VarId, Value>& values) { state_.values = values; }

  // As the checker counts them: one for all that do nothing.
  const std::vector<Action>& actions();
  // False if its jumps never end, so that it was taken back.
  bool make(const Action& action);

  const State& state() const { return state_; }
  Random& random() { return state_.dice.random; }
  int length() const { return length_; }
  bool has_just_rolled() const { return has_just_rolled_; }
  const Table<PlaceId, bool>& seen() const { return seen_; }
  // A win counts only if nothing that an import left out lay on the way.
  bool is_won() const { return outcome_of(world_, state_) == Outcome::win && !has_met_gap_; }

 private:
  bool play(StmtId program, Nouns nouns);
  int roll(int count, int sides) override;
  bool enters(SiteId site) override;
  bool follows(const Leg& leg) override;

  const World& world_;
  check::Moves moves_;
  State blank_;
  State state_;
  Changes changes_;
  std::vector<Action> actions_;
  Table<PlaceId, bool> seen_;
  int length_ = 0;
  bool has_just_rolled_ = false;
  bool has_met_gap_ = false;
};

}  // namespace faden::odds
