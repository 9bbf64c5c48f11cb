#include "check/ratchet/guided/dead_ends.hpp"

#include <algorithm>

#include "check/replay.hpp"
#include "check/usage.hpp"

namespace faden::check::ratchet {
namespace {

using Answer = Sought::Answer;

// In states looked at.
constexpr std::size_t effort_to_prove_lost = 24;
constexpr std::size_t effort_to_find_dead_end = 200;
constexpr std::size_t effort_to_prove_good = 4000;
constexpr std::size_t effort_to_follow_up = 3000;

class Hunter : Hunt {
 public:
  Hunter(const Hunt& hunt, const Path& way, std::map<FatalMove, Path>& fatal_moves)
      : Hunt(hunt),
        way_(way),
        fatal_moves_(fatal_moves),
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
    // Most moves that are fatal at all are so at first sight.
    for (const std::size_t effort : {std::size_t{1}, effort_to_prove_lost}) {
      for (std::size_t at = 0; at < stations_.size() && has_time(); ++at) try_all_moves(at, effort);
    }
    const std::size_t patience = 50 + 8 * stations_.size();
    for (std::size_t in_vain = 0; in_vain < patience && !stations_.empty() && has_time(); ++in_vain) {
      const std::size_t known = fatal_moves_.size();
      stray();
      if (fatal_moves_.size() > known) in_vain = 0;
    }
  }

  void pursue(const Lead& lead) {
    const auto has = [](const State& state, const Task& fact) {
      return state.values[fact.variable] == fact.value;
    };
    const auto is_met = [&](const State& state) {
      return !outcome_of(world, state) && !(lead.lacking && has(state, *lead.lacking)) &&
             std::ranges::all_of(lead.facts, [&](const Task& fact) { return has(state, fact); });
    };
    if (stations_.empty() || !has_time()) return;
    Goal goal{is_met,
              {relaxation, relaxation.reaching(lead.facts.front().variable, lead.facts.front().value)}};
    auto trip = rover.rove(stations_.front(), goal, effort_to_follow_up);
    if (!trip) return;
    const auto is_kept = [&](const State&, const Move*, const State& end) { return is_met(end); };
    const Path path = without_needless_moves(world, question, {way_.opening, std::move(trip->moves)}, is_kept,
                                             budget.share(0.1));
    Walk walk{stations_.front()};
    walk_on(walk, path.moves);
    judge(path_to_station(0), walk);
  }

 private:
  // A move, with the state after it, and the one before the turn passed if that made a difference.
  struct Step {
    Move move;
    State after;
    std::optional<State> before_turn;
  };

  struct Walk {
    State first;
    std::vector<Step> steps{};
  };

  bool has_time() { return budget.allows({"guided", std::ssize(fatal_moves_), "dead ends", 0}); }

  Answer can_reach(Goal& goal, const State& state, std::size_t effort) {
    return seeker.seek(std::span(&state, 1), goal, effort).answer;
  }
  bool is_lost(const State& state, std::size_t effort = effort_to_prove_lost) {
    return can_reach(good, state, effort) == Answer::impossible;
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

  // The filter sees each action, and the outcomes of those that pass are kept, up to a limit.
  std::vector<Step> steps_from(State state, const std::function<bool(const Action&)>& filter) {
    constexpr std::size_t most_steps = 512;
    std::vector<Step> steps;
    seeker.for_each_move(state, [&](const Action& action, const Outcomes& outcomes) {
      if (filter(action)) steps.push_back({{action, outcomes.rolls()}, state, outcomes.state_before_turn()});
      return steps.size() < most_steps;
    });
    return steps;
  }

  Path path_to_station(std::size_t at) const {
    return {way_.opening, {way_.moves.begin(), way_.moves.begin() + static_cast<std::ptrdiff_t>(at)}};
  }

  void try_all_moves(std::size_t at, std::size_t effort) {
    const PlaceId place = shown_place(world, stations_[at]);
    const auto is_new = [&](const Action& action) {
      return !fatal_moves_.contains({place, FatalMove::Cause::action, action});
    };
    for (const Step& step : steps_from(stations_[at], is_new)) {
      if (has_time() && is_lost(step.after, effort)) judge(path_to_station(at), stations_[at], step, true);
    }
  }

  // One of the moves that pass the filter: with these rolls if it can, and else any.
  void walk_on(Walk& walk, const std::function<bool(const Action&)>& filter, const Rolls* rolls) {
    std::vector<Step> steps = steps_from(walk.steps.empty() ? walk.first : walk.steps.back().after, filter);
    if (steps.empty()) return;
    auto step = std::ranges::find_if(
        steps, [&](const Step& one) { return rolls != nullptr && one.move.rolls == *rolls; });
    if (step == steps.end()) step = steps.begin() + random_.below(static_cast<int>(steps.size()));
    if (!outcome_of(world, step->after)) walk.steps.push_back(std::move(*step));
  }

  void walk_on(Walk& walk, std::span<const Move> moves) {
    for (const Move& move : moves)
      walk_on(walk, [&](const Action& action) { return action == move.action; }, &move.rolls);
  }

  // Leaves the way for a few moves, or leaves a move out, and then follows it as far as it can.
  void stray() {
    const std::size_t at = random_.below(static_cast<int>(stations_.size()));
    Walk walk{stations_[at]};
    const int detour = random_.below(1 << random_.between(1, 4));
    for (int move = 0; move < detour; ++move) walk_on(walk, [](const Action&) { return true; }, nullptr);
    walk_on(walk, std::span(way_.moves).subspan(at + (detour == 0 ? 1 : 0)));
    judge(path_to_station(at), walk);
  }

  // `path` leads to the first state of the walk, which is good.
  void judge(Path path, const Walk& walk) {
    const std::vector<Step>& steps = walk.steps;
    if (steps.empty() || !is_lost(steps.back().after)) return;
    const auto fatal = std::partition_point(steps.begin(), steps.end() - 1,
                                            [&](const Step& step) { return !is_lost(step.after); });
    for (auto step = steps.begin(); step != fatal; ++step) path.moves.push_back(step->move);
    judge(std::move(path), fatal == steps.begin() ? walk.first : (fatal - 1)->after, *fatal,
          fatal == steps.begin());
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
      return rover.rove(state, good, effort_to_follow_up) ||
             can_reach(good, state, effort_to_prove_good) == Answer::found;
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

void pursue_leads(const Hunt& hunt, const Path& way, std::span<const Lead> leads,
                  std::map<FatalMove, Path>& fatal_moves) {
  Hunter hunter(hunt, way, fatal_moves);
  for (const Lead& lead : leads) hunter.pursue(lead);
}

void find_dead_ends(const Hunt& hunt, const Path& way, std::map<FatalMove, Path>& fatal_moves) {
  Hunter(hunt, way, fatal_moves).hunt();
}

}  // namespace faden::check::ratchet
