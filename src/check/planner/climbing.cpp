#include "check/planner/climbing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "check/model/moves.hpp"
#include "check/script.hpp"

namespace faden::check {
namespace {

constexpr double out_of_reach = std::numeric_limits<double>::infinity();
constexpr double of_a_place = 100;

struct Play {
  Path path;
  std::vector<PlaceId> places;  // before each move
  PlaceId end{};
  double distance = out_of_reach;
  std::size_t nearest = 0;  // the number of moves after which it has that
};

class Climber {
 public:
  Climber(const World& world, const Question& question, const Goal& goal, bool must_win, Random& random)
      : world_(world),
        question_(question),
        goal_(goal),
        must_win_(must_win),
        random_(random),
        moves_(world) {}

  Play measured(const Path& path) {
    Play play{path, {}};
    replay(world_, question_, path,
           [&](const State& state, const Move&) { play.places.push_back(shown_place(world_, state)); });
    return play.places.size() == path.moves.size() ? varied(play, 0) : Play{};
  }

  // About so many of its moves are made anew, and the others as before, each where it was made.
  Play varied(const Play& old, int changes) {
    const auto is_new = [&] { return random_.below(static_cast<int>(old.places.size()) + 1) < changes; };
    Play play;
    State state = question_.from.value_or(blank_state(world_));
    if (!question_.from &&
        !make(state, world_.opening, {}, is_new() ? Rolls{} : old.path.opening, play.path.opening))
      return {};
    // A play that neither comes nearer nor sees anything new would otherwise grow with each change.
    constexpr std::size_t most_idle_moves = 60;
    std::size_t last_gain = 0;
    Table<PlaceId, bool> is_seen(world_.places.size());
    for (std::size_t cursor = 0;;) {
      const std::size_t count = play.places.size();
      if (const double distance = distance_of(state); distance < play.distance)
        std::tie(play.distance, play.nearest, last_gain) = std::tuple(distance, count, count);
      if (!is_seen[shown_place(world_, state)]) last_gain = count;
      is_seen[shown_place(world_, state)] = true;
      if (outcome_of(world_, state) ||
          count >= (changes > 0 ? last_gain + most_idle_moves : old.places.size()))
        break;
      play.places.push_back(shown_place(world_, state));
      std::optional<Move> move = make_next_move(old, state, cursor, is_new());
      if (!move) break;
      play.path.moves.push_back(*std::move(move));
    }
    play.end = place_of(world_, state);
    play.places.resize(play.path.moves.size());
    return !must_win_ || outcome_of(world_, state) == Outcome::win ? play : Play{};
  }

 private:
  bool make(State& state, StmtId program, Nouns nouns, const Rolls& earlier, Rolls& rolled) {
    Script dice(earlier, question_.forced_face, &random_);
    changes_.clear();
    const bool ends = run(world_, state, program, nouns, dice, changes_, nullptr);
    rolled = dice.rolled();
    return ends;
  }

  // A move that leaves the goal out of reach is taken back, and another is tried.
  std::optional<Move> make_next_move(const Play& old, State& state, std::size_t& cursor, bool is_new) {
    constexpr int most_tries = 8;
    for (int tried = 0; tried < most_tries; ++tried) {
      std::size_t next = cursor;
      std::optional<Move> move = next_move(old, state, next, is_new || tried > 0);
      if (!move) break;
      const Action& action = move->action;
      const bool ends = make(state, program_of(world_, action), {action.noun1, action.noun2},
                             Rolls(move->rolls), move->rolls);
      if (ends && goal_.may_be_met_from(state)) {
        cursor = next;
        return move;
      }
      revert(state, changes_);
    }
    return std::nullopt;
  }

  std::optional<Move> next_move(const Play& old, const State& state, std::size_t& cursor, bool is_new) {
    const auto from = old.places.begin() + static_cast<std::ptrdiff_t>(cursor);
    auto same = std::find(from, old.places.end(), shown_place(world_, state));
    if (same == old.places.end()) same = std::ranges::find(old.places, shown_place(world_, state));
    if (same != old.places.end()) {
      cursor = same - old.places.begin() + 1;
      const Move& move = old.path.moves[cursor - 1];
      const bool keeps_action = !is_new || (!move.rolls.empty() && random_.below(2) == 0);
      if (keeps_action && is_offered(world_, state, move.action))
        return is_new ? Move{move.action, {}} : move;
    }
    moves_.collect(state, actions_);
    std::erase_if(actions_, [](const Action& action) { return action.kind == Action::Kind::page; });
    if (actions_.empty()) return std::nullopt;
    return Move{actions_[random_.below(static_cast<int>(actions_.size()))], {}};
  }

  // How far the state's numbers are from those of the target. Another place is farther than any number.
  double distance_of(const State& state) {
    double best = out_of_reach;
    for (const Way& way : goal_.target) {
      double sum = 0;
      for (const Predicate& predicate : way.predicates) {
        if (sum >= std::min(best, of_a_place)) break;
        sum += distance_of(state, predicate);
      }
      best = std::min(best, sum);
    }
    return best;
  }

  double distance_of(const State& state, const Predicate& predicate) {
    const auto is_elsewhere = [&](const Predicate::Test& test) { return gap(state, test) >= of_a_place; };
    if (predicate.nodes.empty()) return 0;
    if (std::ranges::all_of(predicate.nodes.back(), is_elsewhere)) return of_a_place;
    distances_.clear();
    for (const std::vector<Predicate::Test>& tests : predicate.nodes) {
      double best = out_of_reach;
      for (const Predicate::Test& test : tests)
        best =
            std::min(best, gap(state, test) + (test.next == Predicate::accept ? 0 : distances_[test.next]));
      distances_.push_back(best);
    }
    return std::min(distances_.back(), of_a_place);
  }

  double gap(const State& state, const Predicate::Test& test) const {
    if (number(test.variable) >= world_.variables.size()) return 0;
    const Number value = state.values[test.variable];
    const Number missing = std::max({test.values.low - value, value - test.values.high, Number{0}});
    const Variable& variable = world_.variables[test.variable];
    constexpr double of_a_flag = 0.3;
    if (missing == 0 || variable.type == VarType::number)
      return static_cast<double>(missing) / static_cast<double>(variable.high - variable.low + 1);
    return test.variable == world_.player.place ? of_a_place : of_a_flag;
  }

  const World& world_;
  const Question& question_;
  const Goal& goal_;
  bool must_win_;
  Random& random_;
  Moves moves_;
  std::vector<Action> actions_;
  Changes changes_;
  std::vector<double> distances_;  // by node
};

}  // namespace

std::optional<Ascent> climb(const World& world, const Question& question, std::span<const Path> plays,
                            const Goal& goal, bool must_win, int tries, Random& random, Budget budget) {
  Climber climber(world, question, goal, must_win, random);
  // Plays with different endings are on different hills.
  std::map<PlaceId, Play> by_ending;
  for (const Path& path : plays) {
    Play play = climber.measured(path);
    if (play.distance <= by_ending[play.end].distance) by_ending[play.end] = std::move(play);
  }
  // The best known play may have made an early choice that no small change undoes.
  if (!must_win && (by_ending.empty() || random.below(2) == 0)) by_ending = {{{}, climber.varied({}, 1)}};
  std::erase_if(by_ending, [](const auto& entry) { return entry.second.distance == out_of_reach; });
  if (by_ending.empty()) return std::nullopt;
  const auto distance = [](const auto& entry) { return entry.second.distance; };
  const double least = distance(*std::ranges::min_element(by_ending, {}, distance));
  std::erase_if(by_ending, [&](const auto& entry) { return distance(entry) > least + of_a_place / 2; });
  Play best = std::next(by_ending.begin(), random.below(static_cast<int>(by_ending.size())))->second;
  if (best.path.moves.empty() && best.path.opening.empty()) return std::nullopt;
  // A slight loss is accepted now and then, or the first summit would be the only one.
  const double temperature = 0.004 * (1 << random.below(4));
  constexpr int resolution = 1000;
  for (Play current = best; best.distance > 0 && tries > 0 && budget.has_time(); --tries) {
    Play play = climber.varied(current, 1 + random.below(3));
    const double slack = -temperature * std::log((random.below(resolution) + 1.0) / resolution);
    if (play.distance > current.distance + slack || (must_win && play.end != current.end)) continue;
    if (play.distance <= best.distance) best = play;
    current = std::move(play);
  }
  return Ascent{std::move(best.path), best.distance == 0 ? std::optional(best.nearest) : std::nullopt};
}

}  // namespace faden::check
