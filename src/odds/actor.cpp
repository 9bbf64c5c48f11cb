#include "odds/actor.hpp"

#include <algorithm>
#include <cmath>

#include "check/hashing.hpp"
#include "check/usage.hpp"

namespace faden::odds {
namespace {

using Option = Decision::Option;

// Turns preferences into probabilities.
void apply_softmax(std::vector<Option>& options) {
  const float most = std::ranges::max(options, {}, &Option::probability).probability;
  float total = 0;
  for (Option& option : options) total += option.probability = std::exp(option.probability - most);
  for (Option& option : options) option.probability /= total;
}

std::size_t draw(const std::vector<Option>& options, Random& random) {
  constexpr int steps = 1 << 24;
  float left = static_cast<float>(random.below(steps)) / steps;
  for (std::size_t index = 0;; ++index) {
    left -= options[index].probability;
    if (left < 0 || index + 1 == options.size()) return index;
  }
}

float surprise_of(const Option& option) { return -std::log(option.probability + 1e-9F); }

}  // namespace

Actor::Actor(const World& world) : world_(&world) {
  const Table<VarId, bool> relevant = check::relevant_variables(world);
  for (const VarId id : relevant.ids()) {
    if (relevant[id] && world.variables[id].low < world.variables[id].high) variables_.push_back(id);
  }
}

void Actor::decide(Playout& game, const std::vector<Action>& actions, float resolve, Decision& decision) {
  describe(*world_, variables_, game.state(), decision.features);
  decision.place = place_of(*world_, game.state());
  if (game.length() == 0 || game.has_just_rolled()) made_.clear();
  std::uint64_t state = 0;
  for (const VarId id : variables_) state = check::hash_of(state, game.state().values[id]);
  decision.options.clear();
  for (const Action& action : actions) {
    const auto key =
        static_cast<std::uint32_t>(check::hash_of(action.kind, action.index, action.noun1, action.noun2));
    // A move that has only led back here, such as to open a page and close it, is not worth making again.
    const auto boredom = static_cast<float>(10 * std::ranges::count(made_, state + key));
    decision.options.push_back({key, resolve * (preferences_.sum(key, decision.features) - boredom)});
  }
  apply_softmax(decision.options);
  decision.chosen = draw(decision.options, game.random());
  made_.push_back(state + decision.options[decision.chosen].key);
}

void Actor::reinforce(const Decision& decision, float advantage, float curiosity) {
  constexpr float rate = 0.03F;
  constexpr float negligible = 1e-4F;
  float entropy = 0;
  for (const Option& option : decision.options) entropy += option.probability * surprise_of(option);
  for (const Option& option : decision.options) {
    const float taken = &option == &decision.options[decision.chosen] ? 1 : 0;
    const float gradient = advantage * (taken - option.probability) +
                           curiosity * option.probability * (surprise_of(option) - entropy);
    if (std::abs(gradient) > negligible) preferences_.raise(option.key, decision.features, gradient, rate);
  }
}

}  // namespace faden::odds
