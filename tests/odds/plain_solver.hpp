#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "engine/action.hpp"
#include "engine/machine.hpp"

namespace faden::testing {

// The best play's chance with none of the reductions: every variable, move and face, and value iteration.
class PlainSolver final : Director {
 public:
  explicit PlainSolver(const World& world) : world_(world) {}

  // Nothing if the story is too large.
  std::optional<double> solve() {
    const Branches opening = branches_of(blank_state(world_), world_.opening, {});
    std::vector<std::vector<Branches>> moves;
    while (moves.size() < states_.size()) {
      if (runs_ > most_runs) return std::nullopt;
      const State state = states_[moves.size()];
      moves.emplace_back();
      for (const Action& action : offered_actions(world_, state))
        moves.back().push_back(branches_of(state, program_of(world_, action), {action.noun1, action.noun2}));
    }
    if (runs_ > most_runs) return std::nullopt;
    for (const State& state : states_) values_.push_back(outcome_of(world_, state) == Outcome::win ? 1 : 0);
    for (double gain = 1; gain > 1e-12;) {
      gain = 0;
      for (std::size_t at = moves.size(); at-- > 0;) {
        const double before = values_[at];
        for (const Branches& move : moves[at]) values_[at] = std::max(values_[at], value_of(move));
        gain = std::max(gain, values_[at] - before);
      }
    }
    return value_of(opening);
  }

 private:
  using Branches = std::map<std::size_t, double>;
  struct Die {
    int face;
    int sides;
  };
  static constexpr int most_runs = 5000;

  double value_of(const Branches& branches) const {
    double sum = 0;
    for (const auto& [to, probability] : branches) sum += probability * values_[to];
    return sum;
  }

  Branches branches_of(const State& from, StmtId program, Nouns nouns) {
    Branches branches;
    do {
      State state = from;
      Changes changes;
      rolled_ = 0;
      if (!run(world_, state, program, nouns, *this, changes, nullptr)) runs_ = most_runs;
      double probability = 1;
      for (const Die& die : dice_) probability /= die.sides;
      const auto [entry, is_new] =
          numbers_.try_emplace({state.values.begin(), state.values.end()}, states_.size());
      if (is_new) states_.push_back(state);
      branches[entry->second] += probability;
      while (!dice_.empty() && ++dice_.back().face > dice_.back().sides) dice_.pop_back();
    } while (++runs_ <= most_runs && !dice_.empty());
    dice_.clear();
    return branches;
  }

  int roll(int count, int sides) override {
    int sum = 0;
    for (int die = 0; die < count; ++die) {
      if (rolled_ == dice_.size()) dice_.push_back({1, sides});
      sum += dice_[rolled_++].face;
    }
    return sum;
  }
  bool follows(const Leg& /*leg*/) override { return rolled_ < 20; }

  const World& world_;
  std::vector<State> states_;
  std::map<std::vector<Value>, std::size_t> numbers_;
  std::vector<double> values_;
  std::vector<Die> dice_;
  std::size_t rolled_ = 0;
  int runs_ = 0;
};

}  // namespace faden::testing
