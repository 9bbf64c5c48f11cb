#include "check/deviations.hpp"

#include <algorithm>

#include "check/model/clocks.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

class Deviations {
 public:
  Deviations(Inquiry& inquiry, Budget& budget)
      : inquiry_(inquiry),
        world_(inquiry.world),
        budget_(budget),
        moves_(world_),
        outcomes_(world_, inquiry.question.forced_face) {
    outcomes_.samples_from = Outcomes::Sampling{&random_, false};
  }

  void try_along(const Path& win) {
    Path way{win.opening, {}};
    replay(world_, inquiry_.question, win, [&](const State& state, const Move& move) {
      if (takes_verbs(world_, state)) try_commands(state, way);
      way.moves.push_back(move);
    });
  }

 private:
  bool is_lost(State state) {
    for (const Block& block : inquiry_.model.blocks) {
      for (const Clock& clock : block.clocks) put_back(inquiry_.model, clock, state);
    }
    return !inquiry_.planner.may_reach(win_.target, state);
  }

  bool is_dead_end(const State& state) {
    return takes_verbs(world_, state) && !holds(world_, state, world_.dead_ends_allowed) && is_lost(state);
  }

  void try_commands(State state, const Path& way) {
    const PlaceId place = place_of(world_, state);
    std::vector<Action> actions;
    moves_.collect(state, actions);
    for (const Action& action : actions) {
      const FatalMove fatal{place, FatalMove::Cause::action, action};
      if (action.kind != Action::Kind::verb || !tried_.insert(fatal).second || !budget_.has_time()) continue;
      std::optional<Move> move;
      outcomes_.for_each(state, action, [&] {
        const std::optional<State> before_turn = outcomes_.state_before_turn();
        const bool has_acted =
            before_turn ? outcomes_.turn_changes().first > 0 : !outcomes_.changes().empty();
        if (has_acted && is_dead_end(state) && (!before_turn || is_lost(*before_turn)))
          move = Move{action, outcomes_.rolls()};
        return false;
      });
      if (move) report(fatal, way, *std::move(move));
    }
  }

  void report(const FatalMove& fatal, Path path, Move move) {
    path.moves.push_back(std::move(move));
    const auto is_met = [&](const State& before, const Move* last, const State& after) {
      return last != nullptr && last->action == fatal.action && place_of(world_, before) == fatal.place &&
             is_dead_end(after) && !is_lost(before);
    };
    inquiry_.add_fatal_move(fatal, inquiry_.shortened(std::move(path), {{}, is_met}, budget_));
  }

  Inquiry& inquiry_;
  const World& world_;
  Budget& budget_;
  Moves moves_;
  Outcomes outcomes_;
  Random random_;
  Goal win_ = inquiry_.planner.goal_of_winning();
  std::set<FatalMove> tried_;
};

}  // namespace

void find_fatal_deviations(Inquiry& inquiry, Budget budget) {
  if (inquiry.evidence.win) Deviations(inquiry, budget).try_along(Path(*inquiry.evidence.win));
}

}  // namespace faden::check
