#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "check/evidence.hpp"
#include "check/model/telling_sums.hpp"
#include "engine/machine.hpp"

namespace faden::check {

// Jumps that go round without end, once these dice have fallen.
struct Loop {
  SourcePos first_jump;
  Rolls rolls;
};

// Runs a move once for each way that its dice can fall and that the story can tell from the others.
class Outcomes final : Director {
 public:
  Outcomes(const World& world, std::optional<int> forced_face)
      : world_(world), forced_face_(forced_face), telling_sums_(world.code) {}

  // Calls `visit()` with `state` as each outcome leaves it, until that gives false. Afterwards `state` is as
  // it was.
  template <class Visit>
  void for_each(State& state, StmtId program, Nouns nouns, Visit visit) {
    begin(state);
    do {
      const bool goes_on = !run_once(program, nouns) || visit();
      revert(state, changes_);
      if (!goes_on) break;
    } while (advance());
  }
  template <class Visit>
  void for_each(State& state, const Action& action, Visit visit) {
    for_each(state, program_of(world_, action), {action.noun1, action.noun2}, visit);
  }

  // Of the outcome that is being visited.
  const Rolls& rolls() const { return rolls_; }
  const Changes& changes() const { return changes_; }
  // The changes from `first` up to `second` are those of the `every turn` blocks.
  std::pair<std::size_t, std::size_t> turn_changes() const { return turn_; }
  // The state before those blocks ran, if they changed anything that matters.
  std::optional<State> state_before_turn() const;

  // After `for_each`: an outcome that never comes back to the player. In play that move is taken back.
  std::optional<Loop> loop() const { return junctions_.empty() ? std::nullopt : find_loop(); }

  // With this, dice are rolled once rather than turned: all of them, or those of the `every turn` blocks.
  struct Sampling {
    Random* random;
    bool is_for_turn_only;
  };
  std::optional<Sampling> samples_from;
  // Sites that run are marked here, unless it is null.
  Table<SiteId, bool>* reached = nullptr;
  // Asked now and then in a move with very many outcomes. False ends `for_each` early.
  std::function<bool()> keep_going;

 private:
  // A moment at which a jump is followed. Meeting one again closes a cycle, or joins a run that was made
  // already.
  struct Junction {
    SiteId jump;
    Rolls rolls;
    bool leads_out = false;
    std::vector<int> sources;
  };

  void begin(State& state);
  bool run_once(StmtId program, Nouns nouns);
  bool advance();
  bool turn_last_roll();
  std::optional<Loop> find_loop() const;
  std::vector<Number> key_of(const Leg& leg);

  void comes_to(ExprId dice) override { next_dice_ = dice; }
  int roll(int count, int sides) override;
  bool enters(SiteId site) override;
  bool follows(const Leg& leg) override;

  const World& world_;
  std::optional<int> forced_face_;
  TellingSums telling_sums_;
  ExprId next_dice_{};
  std::vector<ExprId> dice_;             // of each of `rolls_`
  mutable Table<VarId, bool> relevant_;  // found when first needed
  State* state_ = nullptr;
  Changes changes_;
  Rolls rolls_;             // an odometer: a run repeats these, and adds the lowest sum of each further roll
  std::size_t rolled_ = 0;  // in this run
  std::size_t repeated_ = 0;  // this run is the same as the one before until it has made so many rolls
  int jumps_ = 0;
  bool has_sampled_ = false;
  bool is_in_turn_ = false;
  std::vector<bool> is_sampled_;  // of each of `rolls_`
  std::int64_t runs_ = 0;
  std::pair<std::size_t, std::size_t> turn_;
  std::map<std::vector<Number>, int> junction_ids_;
  std::vector<Junction> junctions_;
  int last_junction_ = -1;
};

}  // namespace faden::check
