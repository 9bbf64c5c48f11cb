#include "check/guided/dead_ends.hpp"

#include <algorithm>

#include "check/replay.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

using Answer = Sought::Answer;

// In states looked at.
constexpr std::size_t effort_to_prove_lost = 24;
constexpr std::size_t effort_to_find_dead_end = 200;
constexpr std::size_t effort_to_prove_good = 4000;

class Hunter : Hunt {
 public:
  Hunter(const Hunt& hunt, const Path& way, std::map<FatalMove, Path>& fatal_moves)
      : Hunt(hunt),
        way_(way),
        fatal_moves_(fatal_moves),
        relevant_(relevant_variables(world)),
        way_out_{[this](const State& state) { return is_way_out(world, state); },
                 {relaxation, relaxation.way_out()}},
        dead_end_{[this](const State& state) { return is_dead_end(state); }, {relaxation, Gate::always}} {
    replay(world, question, way, [&](const State& state, const Move&) { stations_.push_back(state); });
  }

  void hunt() {
    for (std::size_t start = 0; start < starts.states.size() && has_time(); ++start) {
      if (starts.rolls[start] == way_.opening || !is_fatal(starts.states[start])) continue;
      fatal_moves_.try_emplace({world.start, FatalMove::Cause::opening}, Path{starts.rolls[start], {}});
      break;
    }
    for (std::size_t at = 0; at < stations_.size() && has_time(); ++at) try_all_moves(at);
    const std::size_t patience = 50 + 8 * stations_.size();
    for (std::size_t in_vain = 0; in_vain < patience && !stations_.empty() && has_time(); ++in_vain) {
      const std::size_t known = fatal_moves_.size();
      stray();
      if (fatal_moves_.size() > known) in_vain = 0;
    }
  }

 private:
  // A move, with the state after it, and the one before the turn passed if that made a difference.
  struct Step {
    Move move;
    State after;
    std::optional<State> before_turn;
  };

  bool has_time() { return budget.allows({"guided", std::ssize(fatal_moves_), "dead ends", 0}); }

  Answer can_reach(Goal& goal, const State& state, std::size_t effort) {
    return seeker.seek(std::span(&state, 1), goal, effort).answer;
  }
  bool is_lost(const State& state) {
    return can_reach(good, state, effort_to_prove_lost) == Answer::impossible;
  }

  // Of a state that is lost. A passage counts only if it cannot end, which here takes the relaxation.
  bool is_dead_end(const State& state) {
    if (outcome_of(world, state) || holds(world, state, world.dead_ends_allowed)) return false;
    return world.places[place_of(world, state)].kind != PlaceKind::passage || !has_winning_ending(world) ||
           !way_out_.compass.distance_from(state);
  }

  bool is_fatal(const State& state) {
    return is_lost(state) && can_reach(dead_end_, state, effort_to_find_dead_end) == Answer::found;
  }

  std::optional<State> state_before_turn(const Outcomes& outcomes, State state) const {
    const auto [first, last] = outcomes.turn_changes();
    if (first == last) return std::nullopt;
    Changes changes = outcomes.changes();
    revert(state, changes, last);
    const State after_turn = state;
    revert(state, changes, first);
    for (const VarId variable : world.variables.ids()) {
      if (relevant_[variable] && state.values[variable] != after_turn.values[variable]) return state;
    }
    return std::nullopt;
  }

  // The filter sees each action, and the outcomes of those that pass are kept, up to a limit.
  std::vector<Step> steps_from(State state, const std::function<bool(const Action&)>& filter) {
    constexpr std::size_t most_steps = 512;
    std::vector<Step> steps;
    seeker.for_each_move(state, [&](const Action& action, const Outcomes& outcomes) {
      if (filter(action))
        steps.push_back({{action, outcomes.rolls()}, state, state_before_turn(outcomes, state)});
      return steps.size() < most_steps;
    });
    return steps;
  }

  Path path_to_station(std::size_t at) const {
    return {way_.opening, {way_.moves.begin(), way_.moves.begin() + static_cast<std::ptrdiff_t>(at)}};
  }

  void try_all_moves(std::size_t at) {
    const PlaceId place = shown_place(world, stations_[at]);
    const auto is_new = [&](const Action& action) {
      return !fatal_moves_.contains({place, FatalMove::Cause::action, action});
    };
    for (const Step& step : steps_from(stations_[at], is_new)) {
      if (has_time() && is_lost(step.after)) judge(path_to_station(at), stations_[at], step, true);
    }
  }

  // Leaves the way for a few moves, or leaves a move out, and then follows it as far as it can.
  void stray() {
    std::size_t at = random_.below(static_cast<int>(stations_.size()));
    Path path = path_to_station(at);
    const State first = stations_[at];
    std::vector<Step> walk;
    const auto make_move = [&](const std::function<bool(const Action&)>& filter, const Rolls* rolls) {
      std::vector<Step> steps = steps_from(walk.empty() ? first : walk.back().after, filter);
      if (steps.empty()) return;
      auto step = std::ranges::find_if(
          steps, [&](const Step& one) { return rolls != nullptr && one.move.rolls == *rolls; });
      if (step == steps.end()) step = steps.begin() + random_.below(static_cast<int>(steps.size()));
      if (!outcome_of(world, step->after)) walk.push_back(std::move(*step));
    };
    const int detour = random_.below(1 << random_.between(1, 4));
    for (int move = 0; move < detour; ++move) make_move([](const Action&) { return true; }, nullptr);
    for (at += detour == 0 ? 1 : 0; at < way_.moves.size(); ++at)
      make_move([&](const Action& action) { return action == way_.moves[at].action; }, &way_.moves[at].rolls);
    if (walk.empty() || !is_lost(walk.back().after)) return;

    const auto fatal = std::partition_point(walk.begin(), walk.end() - 1,
                                            [&](const Step& step) { return !is_lost(step.after); });
    for (auto step = walk.begin(); step != fatal; ++step) path.moves.push_back(step->move);
    judge(std::move(path), fatal == walk.begin() ? first : (fatal - 1)->after, *fatal, fatal == walk.begin());
  }

  // `path` leads to `from`, and `step` from there to a state that is lost.
  void judge(Path path, const State& from, const Step& step, bool is_good) {
    FatalMove fatal{shown_place(world, from), FatalMove::Cause::action, step.move.action};
    const bool blames_turn = step.before_turn && !is_lost(*step.before_turn);
    if (blames_turn) fatal = {fatal.place, FatalMove::Cause::passing_turn};
    constexpr int most_failures = 3;
    if (fatal_moves_.contains(fatal) || failures_[fatal] == most_failures) return;
    if (can_reach(dead_end_, step.after, effort_to_find_dead_end) != Answer::found) return;
    const auto is_shown_good = [&](const State& state) {
      return can_reach(good, state, effort_to_prove_good) == Answer::found;
    };
    if ((!is_good && !is_shown_good(from)) || (blames_turn && !is_shown_good(*step.before_turn))) {
      ++failures_[fatal];
      return;
    }
    path.moves.push_back(step.move);
    fatal_moves_.emplace(fatal, std::move(path));
  }

  const Path& way_;
  std::map<FatalMove, Path>& fatal_moves_;
  Table<VarId, bool> relevant_;
  Goal way_out_;
  Goal dead_end_;
  std::vector<State> stations_;  // before each move of the way, and so all good
  std::map<FatalMove, int> failures_;
  Random random_;
};

}  // namespace

bool is_way_out(const World& world, const State& state) {
  return outcome_of(world, state) && state.values[world.player.gave_up] == 0;
}

void find_dead_ends(const Hunt& hunt, const Path& way, std::map<FatalMove, Path>& fatal_moves) {
  Hunter(hunt, way, fatal_moves).hunt();
}

}  // namespace faden::check
