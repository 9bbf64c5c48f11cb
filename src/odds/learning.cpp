#include "odds/learning.hpp"

#include <algorithm>
#include <cmath>

#include "check/hashing.hpp"
#include "odds/actor.hpp"

namespace faden::odds {
namespace {

// Follows a walkthrough, though other dice make fights longer or shorter, and lead to other places.
class Guide {
 public:
  explicit Guide(const std::vector<Action>& walkthrough) : walkthrough_(walkthrough) {}

  void begin() { next_ = 0; }

  // Its next move, or else the last one again, or else the first from there on that is on offer.
  std::optional<std::size_t> next(const std::vector<Action>& actions) {
    const std::size_t size = walkthrough_.size();
    for (std::size_t step = 0; step < size; ++step) {
      const std::size_t ahead = step < 2 ? 1 - step : step;
      const std::size_t index = (next_ + size - 1 + ahead) % size;
      const auto offer = std::ranges::find(actions, walkthrough_[index]);
      if (offer == actions.end()) continue;
      next_ = index + 1;
      return offer - actions.begin();
    }
    return std::nullopt;
  }

 private:
  const std::vector<Action>& walkthrough_;
  std::size_t next_ = 0;
};

class Learner {
 public:
  Learner(const World& world, const std::vector<Action>& walkthrough)
      : actor(world), game_(world), guide_(walkthrough), decisions_(most_learnt_moves) {}

  // `progress` goes from 0 to 1.
  void practise(std::int64_t number, float progress) {
    constexpr std::uint64_t seed = 0x1ea59;  // not that of the games that judge the result
    game_.begin(seed, number);
    // Without wins there is nothing to learn from, so it copies the guide until it has some of its own.
    const bool is_guided = number < 100 || (win_rate_ < 0.05F && progress < 0.5F && number % 20 == 0);
    play(is_guided);
    if (!is_guided) learn(0.06F * (1 - progress));
  }

  Actor actor;

 private:
  void play(bool is_guided) {
    constexpr float praise = 0.1F;
    guide_.begin();
    while (game_.length() < most_learnt_moves) {
      const std::vector<Action>& actions = game_.actions();
      if (actions.empty()) return;
      Decision& decision = decisions_[game_.length()];
      actor.decide(game_, actions, 1, decision);
      if (const auto shown = is_guided ? guide_.next(actions) : std::nullopt) {
        decision.chosen = *shown;
        actor.reinforce(decision, praise, 0);
      }
      if (!game_.make(actions[decision.chosen])) return;
    }
  }

  // Backward through the game, with λ-returns. The critic guesses the chance of a win by logistic regression.
  void learn(float curiosity) {
    constexpr float first_logit = -3;
    constexpr float critic_rate = 0.1F;
    constexpr float discount = 0.9995F;
    float outcome = game_.is_won() ? 1 : 0;
    win_rate_ = std::lerp(win_rate_, outcome, 0.005F);
    // While wins are rare, the critic's guesses are mostly noise.
    const float lambda = std::lerp(1.0F, 0.85F, win_rate_);
    for (int move = game_.length(); move-- > 0;) {
      const Decision& decision = decisions_[move];
      const auto key = static_cast<std::uint32_t>(check::hash_of(decision.place));
      const float expected = 1 / (1 + std::exp(-first_logit - critic_.sum(key, decision.features)));
      critic_.raise(key, decision.features, outcome - expected, critic_rate);
      actor.reinforce(decision, outcome - expected, curiosity * expected);
      outcome = discount * std::lerp(expected, outcome, lambda);
    }
  }

  LinearModel critic_;
  Playout game_;
  Guide guide_;
  std::vector<Decision> decisions_;
  float win_rate_ = 0;  // of late
};

}  // namespace

Policy learn_policy(const World& world, const std::vector<Action>& walkthrough, double until,
                    check::Budget budget) {
  Learner learner(world, walkthrough);
  const double start = budget.now();
  for (std::int64_t games = 0; budget.now() < until && budget.allows({"learning", games, "games"}); ++games)
    learner.practise(games, static_cast<float>((budget.now() - start) / (until - start)));
  return [actor = std::move(learner.actor), decision = Decision{}](
             Playout& game, const std::vector<Action>& actions) mutable -> std::optional<Action> {
    constexpr float resolve = 3;
    actor.decide(game, actions, resolve, decision);
    return actions[decision.chosen];
  };
}

}  // namespace faden::odds
