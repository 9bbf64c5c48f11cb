#pragma once

#include <vector>

#include "check/model/clocks.hpp"
#include "check/model/moves.hpp"
#include "check/outcomes.hpp"
#include "check/state_store.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::testing {

// Every state of a story in which the player may skip these blocks and put their clocks back, found through
// the engine. The exhaustive search knows only real time.
class TimingOracle {
 public:
  TimingOracle(const check::Model& model, check::Question question, std::vector<check::Block> relaxed)
      : model_(model), world_(*model.world), question_(std::move(question)), relaxed_(std::move(relaxed)) {}

  // False if there are more states.
  bool explore(std::size_t most_states) {
    State state = blank_state(world_);
    check::Outcomes(world_, question_.forced_face).for_each(state, world_.opening, {}, [&] {
      index_of(state);
      return true;
    });
    is_real_.assign(states_.size(), true);
    if (!expand(world_, most_states, false)) return false;
    find_real_states();
    const std::vector<World> variants = worlds_with_blocks_skipped();
    for (std::size_t known = 0; known != states_.size() && !relaxed_.empty();) {
      known = states_.size();
      for (const World& variant : variants) {
        if (!expand(variant, most_states, true)) return false;
      }
    }
    can_win_ = leading_to([&](const State& one) { return outcome_of(world_, one) == Outcome::win; });
    can_end_ = leading_to([&](const State& one) {
      return place(one).kind == PlaceKind::ending && one.values[world_.player.gave_up] == 0;
    });
    return true;
  }

  // Whether real play, with no light of those blocks burnt out, can come to a dead end whatever the timing.
  bool has_dead_end() const {
    const bool has_win = check::has_winning_ending(world_);
    if (has_win ? std::ranges::count(can_win_, true) == 0 : !check::has_ending(world_)) return false;
    for (std::size_t index = 0; index < is_real_.size(); ++index) {
      const State& state = states_[index];
      if (!is_real_[index] || place(state).kind == PlaceKind::ending ||
          holds(world_, state, world_.dead_ends_allowed))
        continue;
      if (!can_end_[index] || (has_win && is_walkable(place(state).kind) && !can_win_[index])) return true;
    }
    return false;
  }

  // Whether it can be won, or in a story without a win, ended.
  bool is_good(const State& state) {
    return (check::has_winning_ending(world_) ? can_win_ : can_end_).at(index_of(state));
  }

 private:
  const Place& place(const State& state) const { return world_.places[place_of(world_, state)]; }

  bool burns_out(const State& before, const State& after) const {
    for (const check::Block& block : relaxed_) {
      for (const check::Clock& clock : block.clocks) {
        const auto [low, high] = model_.bounds[clock.variable];
        const bool is_out = after.values[clock.variable] == (clock.direction > 0 ? high : low);
        if (!clock.lights.empty() && is_out && before.values[clock.variable] != after.values[clock.variable])
          return true;
      }
    }
    return false;
  }

  void find_real_states() {
    is_real_.resize(states_.size());
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (std::size_t to = 0; to < states_.size(); ++to) {
        const auto leads_here = [&](std::size_t from) {
          return is_real_[from] && !burns_out(states_[from], states_[to]);
        };
        if (!is_real_[to] && std::ranges::any_of(sources_[to], leads_here)) has_grown = is_real_[to] = true;
      }
    }
  }

  std::size_t index_of(const State& state) {
    packer_.pack(state, key_);
    const std::size_t index = store_.add(key_, check::StateStore::hash(key_));
    if (index == states_.size()) {
      states_.push_back(state);
      sources_.emplace_back();
    }
    return index;
  }

  std::vector<World> worlds_with_blocks_skipped() const {
    std::vector<World> variants{world_};
    for (const check::Block& block : relaxed_) {
      const StmtId program = std::ranges::find(world_.turn_blocks, block.pos, &TurnBlock::pos)->program;
      for (std::size_t index = 0, count = variants.size(); index < count; ++index) {
        World variant = variants[index];
        variant.code.stmts[program] = variant.code[StmtId::nothing];
        variants.push_back(std::move(variant));
      }
    }
    return variants;
  }

  bool expand(const World& variant, std::size_t most_states, bool puts_clocks_back) {
    check::Outcomes outcomes(variant, question_.forced_face);
    std::vector<Action> actions;
    for (std::size_t& from = expanded_[&variant]; from < states_.size(); ++from) {
      if (states_.size() > most_states) return false;
      State state = states_[from];
      const auto lead_to = [&](const State& next) {
        const std::size_t to = index_of(next);
        if (to != from) sources_[to].push_back(from);
        return true;
      };
      moves_.collect(state, actions);
      for (const Action& action : actions) outcomes.for_each(state, action, [&] { return lead_to(state); });
      if (!puts_clocks_back) continue;
      for (const check::Block& block : relaxed_) {
        for (const check::Clock& clock : block.clocks) {
          State next = state;
          check::put_back(model_, clock, next);
          lead_to(next);
        }
      }
    }
    return true;
  }

  std::vector<bool> leading_to(auto is_target) const {
    std::vector<bool> found(states_.size());
    std::vector<std::size_t> open;
    for (std::size_t index = 0; index < states_.size(); ++index) {
      if (is_target(states_[index])) open.push_back(index);
    }
    while (!open.empty()) {
      const std::size_t index = open.back();
      open.pop_back();
      if (!found[index]) open.insert(open.end(), sources_[index].begin(), sources_[index].end());
      found[index] = true;
    }
    return found;
  }

  const check::Model& model_;
  const World& world_;
  check::Question question_;
  std::vector<check::Block> relaxed_;
  check::Moves moves_{world_};
  check::Packer packer_{world_};
  check::StateStore store_{packer_.words()};
  check::Key key_;
  std::vector<State> states_;
  std::vector<std::vector<std::size_t>> sources_;
  std::map<const World*, std::size_t> expanded_;
  std::vector<bool> is_real_;  // such states come first
  std::vector<bool> can_win_;
  std::vector<bool> can_end_;
};

}  // namespace faden::testing
