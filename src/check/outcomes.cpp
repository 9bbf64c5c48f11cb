#include "check/outcomes.hpp"

#include <algorithm>

#include "check/usage.hpp"

namespace faden::check {

void Outcomes::begin(State& state) {
  state_ = &state;
  rolls_.clear();
  repeated_ = 0;
  has_sampled_ = false;
  if (junctions_.empty()) return;
  junctions_.clear();
  junction_ids_.clear();
}

bool Outcomes::run_once(StmtId program, Nouns nouns) {
  rolled_ = 0;
  jumps_ = 0;
  turn_ = {};
  is_in_turn_ = false;
  last_junction_ = -1;
  const bool finished = run(world_, *state_, program, nouns, *this, changes_, nullptr);
  if (finished && last_junction_ >= 0) junctions_[last_junction_].leads_out = true;
  return finished;
}

bool Outcomes::turn_last_roll() {
  if (forced_face_ || is_sampled_[rolls_.size() - 1]) return false;
  Roll& last = rolls_.back();
  const std::vector<int>* sums = telling_sums_.of(dice_[rolls_.size() - 1]);
  if (last.sum == (sums != nullptr ? sums->back() : last.count * last.sides)) return false;
  last.sum = sums != nullptr ? *std::ranges::upper_bound(*sums, last.sum) : last.sum + 1;
  return true;
}

bool Outcomes::advance() {
  while (!rolls_.empty() && !turn_last_roll()) rolls_.pop_back();
  if (rolls_.empty()) return false;
  repeated_ = rolls_.size();
  runs_ += 1 + jumps_ + std::ssize(junctions_) / 64;
  constexpr int runs_between_questions = 4096;
  if (runs_ < runs_between_questions || !keep_going) return true;
  runs_ = 0;
  if (keep_going()) return true;
  junctions_.clear();  // Half a graph would show loops that are none.
  junction_ids_.clear();
  return false;
}

int Outcomes::roll(int count, int sides) {
  if (rolled_ == rolls_.size()) {
    rolls_.push_back({count, sides, count * std::clamp(forced_face_.value_or(1), 1, sides)});
    is_sampled_.resize(rolls_.size());
    is_sampled_.back() = samples_from && !forced_face_ && (is_in_turn_ || !samples_from->is_for_turn_only);
    for (int die = 0; is_sampled_.back() && die < count; ++die)
      rolls_.back().sum += samples_from->random->below(sides);
    has_sampled_ = has_sampled_ || is_sampled_.back();
    dice_.resize(rolls_.size());
    dice_.back() = next_dice_;
  }
  return rolls_[rolled_++].sum;
}

bool Outcomes::enters(SiteId site) {
  if (reached != nullptr) (*reached)[site] = true;
  if (site == world_.turn_begins || site == world_.turn_ends) is_in_turn_ = site == world_.turn_begins;
  if (site == world_.turn_begins) turn_.first = changes_.size();
  if (site == world_.turn_ends) turn_.second = changes_.size();
  return true;
}

std::optional<State> Outcomes::state_before_turn() const {
  if (turn_.first == turn_.second) return std::nullopt;
  if (relevant_.empty()) relevant_ = relevant_variables(world_);
  State state = *state_;
  Changes changes = changes_;
  revert(state, changes, turn_.second);
  const State after_turn = state;
  revert(state, changes, turn_.first);
  for (const VarId variable : world_.variables.ids()) {
    if (relevant_[variable] && state.values[variable] != after_turn.values[variable]) return state;
  }
  return std::nullopt;
}

std::vector<Number> Outcomes::key_of(const Leg& leg) {
  if (relevant_.empty()) relevant_ = relevant_variables(world_);
  std::map<VarId, Value> originals;
  for (const Change& change : changes_) originals.try_emplace(change.variable, change.before);
  std::vector<Number> key{number(leg.travel), number(leg.target), number(leg.site)};
  key.insert(key.end(), leg.locals.begin(), leg.locals.end());
  for (const auto& [variable, original] : originals) {
    if (!relevant_[variable] || state_->values[variable] == original) continue;
    key.push_back(number(variable));
    key.push_back(state_->values[variable]);
  }
  return key;
}

bool Outcomes::follows(const Leg& leg) {
  // Nearly all moves jump once or twice, and should not pay for finding cycles.
  constexpr int usual_jumps = 8;
  if (++jumps_ <= (rolled_ == 0 ? usual_jumps : 1)) return true;
  // A key costs as much as all changes so far, so a long count is left to `max_jumps_in_a_move`.
  constexpr int long_count = 1024;
  if (jumps_ > long_count && rolled_ == 0) return true;
  const auto [entry, is_new] = junction_ids_.try_emplace(key_of(leg), static_cast<int>(junctions_.size()));
  const int from = last_junction_;
  last_junction_ = entry->second;
  if (rolled_ < repeated_) return true;
  if (is_new) junctions_.push_back({leg.site, rolls_, false, {}});
  if (from >= 0) junctions_[entry->second].sources.push_back(from);
  return is_new;
}

std::optional<Loop> Outcomes::find_loop() const {
  // A die that was not turned may be the one that leads out.
  if (has_sampled_) return std::nullopt;
  const int count = static_cast<int>(junctions_.size());
  std::vector<bool> is_stuck(count, true);
  std::vector<int> free;
  for (int index = 0; index < count; ++index) {
    if (junctions_[index].leads_out) free.push_back(index);
  }
  while (!free.empty()) {
    const int index = free.back();
    free.pop_back();
    if (!is_stuck[index]) continue;
    is_stuck[index] = false;
    free.insert(free.end(), junctions_[index].sources.begin(), junctions_[index].sources.end());
  }
  const auto entered = std::ranges::find(is_stuck, true);
  if (entered == is_stuck.end()) return std::nullopt;

  // Junctions are numbered as they are met, so those that only lead into the cycle come before any that is
  // met twice.
  int first = 0;
  const auto is_met_again = [&](int index) {
    return is_stuck[index] &&
           std::ranges::any_of(junctions_[index].sources, [&](int source) { return source >= index; });
  };
  while (first < count && !is_met_again(first)) ++first;
  if (first == count) first = static_cast<int>(entered - is_stuck.begin());
  Loop loop{world_.sites[junctions_[first].jump].pos, junctions_[first].rolls};
  for (int index = first; index < count; ++index) {
    if (is_stuck[index])
      loop.first_jump = std::min(loop.first_jump, world_.sites[junctions_[index].jump].pos);
  }
  return loop;
}

}  // namespace faden::check
