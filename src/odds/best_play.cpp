#include "odds/best_play.hpp"

#include <cmath>

#include "check/check.hpp"
#include "check/gaps.hpp"
#include "odds/confidence.hpp"
#include "odds/enumeration.hpp"
#include "odds/learning.hpp"

namespace faden::odds {
namespace {

using check::Budget;

constexpr std::uint64_t seed_of_best_play = 1;

// Far more than floating point can have added or lost.
Chance allowing_for_rounding(Chance chance) {
  constexpr double rounding = 1e-10;
  return {chance.low >= 1 ? 1 : chance.low * (1 - rounding), std::min(chance.high * (1 + rounding), 1.0)};
}

// Tries the cheap ways first, and ends when the bounds have met.
class Assessment {
 public:
  Assessment(const World& world, const Budget& budget)
      : world_(world),
        budget_(budget),
        enumeration_(world, budget),
        rolled_(enumeration_.rolled_variables()) {}

  BestPlay assess() && {
    if (!enumerate(budget_.share(0.1, 1).beside_another(0.25, is_enumerated_))) {
      ask_the_checker();
      if (best_.proved.width() > close_enough) enumerate_and_learn();
    }
    if (is_enumerated_) finish_enumeration(budget_);
    best_.chance = best_.proved;
    for (const auto& [roll, chance] : enumeration_.chances_by_roll(rolled_))
      best_.by_roll[roll] = best_.proved.width() == 0 ? best_.proved : allowing_for_rounding(chance);
    if (best_.proved.width() <= close_enough)
      play_best_policy();
    else if (learnt_)
      play_learnt_policy();
    std::erase_if(best_.by_roll, [](const auto& roll) { return roll.second.width() == 1; });
    return std::move(best_);
  }

 private:
  bool enumerate(Budget budget) {
    is_enumerated_ = enumeration_.explore(budget);
    best_.stop = budget.stop();
    return is_enumerated_;
  }

  void finish_enumeration(Budget budget) {
    enumeration_.solve(budget);
    best_.proved.narrow(allowing_for_rounding(enumeration_.chance()));
    if (best_.stop == check::Stop::none && !budget.has_time()) best_.stop = budget.stop();
  }

  // Where no dice are in the way, a walkthrough settles it.
  void ask_the_checker() {
    const std::optional<World> ended = check::ended_at_gaps(world_);
    const check::Question question{check::Aim::win};
    const Budget budget =
        budget_.share(has_dice(world_.code) ? 0.3 : 0.7).beside_another(0.75, is_enumerated_);
    const check::Evidence evidence = check::search(ended ? *ended : world_, question, budget);
    if (evidence.has_no_win && !check::may_meet_gap(world_, evidence)) best_.proved = never;
    if (!evidence.win) return;
    for (const check::Move& move : evidence.win->moves) walkthrough_.push_back(move.action);
    best_.proved.narrow(
        allowing_for_rounding({enumeration_.chance_of_following(walkthrough_, budget_.share(0.1)), 1}));
  }

  void enumerate_and_learn() {
    const auto& in_parallel = budget_.limits().in_parallel;
    const bool learns = has_dice(world_.code);
    // The last quarter is for the games that show how good the learnt policy is.
    const Budget both = budget_.share(learns ? 0.75 : 1);
    const auto prove = [&] {
      const Budget own = both.share(learns && !in_parallel ? 0.5 : 1);
      if (!enumerate(own.share(0.8))) finish_enumeration(own);
    };
    const double until = std::lerp(budget_.now(), budget_.limits().seconds, 0.75);
    const auto learn = [&] {
      if (learns) learnt_ = learn_policy(world_, walkthrough_, until, both.beside_another(1, is_enumerated_));
    };
    if (in_parallel) {
      in_parallel(prove, learn);
    } else {
      prove();
      learn();
    }
  }

  // To see where it loses.
  void play_best_policy() {
    if (!is_enumerated_ || best_.proved.high == 0 || !budget_.has_time()) return;
    const Sampling sampling{
        .games = 10'000, .seed = seed_of_best_play, .most_moves = 100'000, .uses_two_threads = false};
    if (best_.proved.low < 1 - close_enough)
      best_.games = sample(world_, enumeration_.policy(), sampling, budget_.share(1, 3));
  }

  void play_learnt_policy() {
    const Sampling sampling{100'000, seed_of_best_play, most_learnt_moves, rolled_};
    Tally games = sample(world_, learnt_, sampling, budget_);
    const double low = least_chance(games.score, sampling.games);
    if (low <= best_.proved.low) return;
    best_.chance.narrow({low, 1});
    for (auto& [roll, chance] : best_.by_roll)
      chance.narrow({least_chance(games.by_roll[roll], sampling.games), 1});
    best_.games = std::move(games);
    best_.is_learnt = true;
  }

  const World& world_;
  Budget budget_;
  Enumeration enumeration_;
  std::atomic<bool> is_enumerated_ = false;
  std::vector<VarId> rolled_;
  std::vector<Action> walkthrough_;
  Policy learnt_;
  BestPlay best_;
};

}  // namespace

BestPlay best_play(const World& world, const Budget& budget) {
  return check::has_gap_everywhere(world) ? BestPlay{} : Assessment(world, budget).assess();
}

Chance enumerated_chance(const World& world, const Budget& budget) {
  if (check::has_gap_everywhere(world)) return {};
  Enumeration enumeration(world, budget);
  Budget exploring = budget.share(0.7);
  enumeration.explore(exploring);
  enumeration.solve(budget);
  return allowing_for_rounding(enumeration.chance());
}

}  // namespace faden::odds
