#include "odds/sampling.hpp"

#include <algorithm>

namespace faden::odds {
namespace {

class Sampler {
 public:
  Sampler(const World& world, Policy policy, const Sampling& sampling, const check::Budget& budget)
      : world_(world), policy_(std::move(policy)), sampling_(sampling), budget_(budget), game_(world) {}

  // Plays the games of these numbers.
  void play(std::int64_t first, std::int64_t step) {
    for (std::int64_t number = first; number < sampling_.games && play_one(number);) number += step;
  }
  Tally tally;

 private:
  bool has_time() {
    constexpr int moves_between_looks = 2000;
    return ++moves_ % moves_between_looks != 0 || budget_.allows({"playing", tally.score.games, "games"});
  }

  // False if the budget ran out, so that the game does not count.
  bool play_one(std::int64_t number) {
    game_.begin(sampling_.seed, number);
    std::vector<OpeningRoll> rolls;
    rolls.reserve(sampling_.rolled.size());
    for (const VarId id : sampling_.rolled) rolls.emplace_back(id, game_.state().values[id]);
    Scene scene{world_.start};
    while (has_time()) {
      const std::vector<Action>& actions = game_.actions();
      const bool goes_on = !actions.empty() && game_.length() < sampling_.most_moves;
      const std::optional<Action> action = goes_on ? policy_(game_, actions) : std::nullopt;
      if (!action) {
        count(rolls, scene);
        return true;
      }
      if (const PlaceId place = place_of(world_, game_.state()); place != scene.place)
        scene = {place, scene.place};
      // A move that never ends is slow.
      if (!game_.make(*action) && !budget_.has_time()) break;
    }
    return false;
  }

  void count(const std::vector<OpeningRoll>& rolls, const Scene& last) {
    const Score score{1, game_.is_won() ? 1 : 0};
    tally.score += score;
    for (const OpeningRoll& roll : rolls) tally.by_roll[roll] += score;
    for (const PlaceId place : world_.places.ids()) {
      if (game_.seen()[place]) ++tally.seen[place];
    }
    if (!game_.is_won()) ++tally.losses[last];
    if (!outcome_of(world_, game_.state())) return;
    ++tally.endings[place_of(world_, game_.state())];
    ++tally.lengths[game_.length()];
  }

  const World& world_;
  Policy policy_;
  const Sampling& sampling_;
  check::Budget budget_;
  Playout game_;
  std::int64_t moves_ = 0;
};

void add_counts(auto& counts, const auto& more) {
  for (const auto& [key, count] : more) counts[key] += count;
}

}  // namespace

double Tally::share(std::int64_t games) const {
  return games == 0 ? 0 : static_cast<double>(games) / static_cast<double>(score.games);
}

std::int64_t Tally::unfinished() const {
  std::int64_t games = score.games;
  for (const auto& [ending, count] : endings) games -= count;
  return games;
}

int Tally::length_of(double quantile) const {
  double wanted = quantile * static_cast<double>(score.games - unfinished());
  for (const auto& [length, count] : lengths) {
    wanted -= static_cast<double>(count);
    if (wanted <= 0) return length;
  }
  return 0;
}

Tally sample(const World& world, const Policy& policy, const Sampling& sampling,
             const check::Budget& budget) {
  Sampler even(world, policy, sampling, budget);
  const auto& in_parallel = budget.limits().in_parallel;
  if (!in_parallel || !sampling.uses_two_threads) {
    even.play(0, 1);
    return even.tally;
  }
  Sampler odd(world, policy, sampling, budget);
  in_parallel([&] { even.play(0, 2); }, [&] { odd.play(1, 2); });
  Tally& all = even.tally;
  all.score += odd.tally.score;
  add_counts(all.by_roll, odd.tally.by_roll);
  add_counts(all.endings, odd.tally.endings);
  add_counts(all.seen, odd.tally.seen);
  add_counts(all.lengths, odd.tally.lengths);
  add_counts(all.losses, odd.tally.losses);
  return all;
}

std::optional<Action> choose_at_random(Playout& game, const std::vector<Action>& actions) {
  // The pages come last.
  const auto first_page = std::ranges::find(actions, Action::Kind::page, &Action::kind);
  const auto count = first_page == actions.begin() ? std::ssize(actions) : first_page - actions.begin();
  return actions[game.random().below(static_cast<int>(count))];
}

}  // namespace faden::odds
