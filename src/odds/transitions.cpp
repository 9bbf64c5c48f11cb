#include "odds/transitions.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "check/gaps.hpp"

namespace faden::odds {
namespace {

// What one move may cost, in throws and steps of its chain. The rest of its probability stays unknown.
constexpr std::int64_t most_work = 200'000'000;
constexpr std::size_t most_branches = 1'000'000;
constexpr std::size_t most_junctions = 20'000;

void add_branch(Distribution& branches, Node to, double probability) {
  // Dice that fall alike mostly come close together. `merge_branches` finds the others.
  constexpr std::size_t recent = 8;
  for (Branch& branch : branches | std::views::reverse | std::views::take(recent)) {
    if (branch.to != to) continue;
    branch.probability += probability;
    return;
  }
  if (probability > 0) branches.push_back({to, probability});
}

void merge_branches(Distribution& branches) {
  std::ranges::sort(branches, {}, &Branch::to);
  std::size_t kept = 0;
  for (const Branch branch : branches) {
    if (kept > 0 && branches[kept - 1].to == branch.to)
      branches[kept - 1].probability += branch.probability;
    else
      branches[kept++] = branch;
  }
  branches.resize(kept);
}

}  // namespace

const Distribution& Transitions::of(State& state, StmtId program, Nouns nouns, const Numbering& number_of) {
  state_ = &state;
  work_ = looks_ = 0;
  junction_numbers_.clear();
  junctions_.resize(1);
  for (std::size_t junction = 0; junction < junctions_.size(); ++junction)
    expand(junction, program, nouns, number_of);
  if (junctions_.size() == 1)
    result_ = junctions_[0].ends;
  else
    flow_through_junctions(number_of);
  merge_branches(result_);
  return result_;
}

void Transitions::expand(std::size_t junction, StmtId program, Nouns nouns, const Numbering& number_of) {
  throws_ = junctions_[junction].throws;
  fixed_ = throws_.size();
  junctions_[junction].ends.clear();
  junctions_[junction].onward.clear();
  double left = 1;
  do {
    if (!may_go_on(junctions_[junction])) {
      add_branch(junctions_[junction].ends, unknown, left);
      return;
    }
    run_ = {};
    const bool has_finished = run(world_, *state_, program, nouns, *this, changes_, nullptr);
    work_ += static_cast<std::int64_t>(run_.rolled) + run_.jumps;
    double probability = 1;
    for (const Throw& one : throws_ | std::views::drop(fixed_))
      probability *= (*one.sums)[one.index].probability;
    left -= probability;
    if (!has_finished) revert(*state_, changes_);  // As in play.
    if (run_.cut_at)
      add_branch(junctions_[junction].onward, *run_.cut_at, probability);
    else
      add_branch(junctions_[junction].ends, run_.has_met_gap ? unknown : number_of(*state_, changes_),
                 probability);
    revert(*state_, changes_);
  } while (turn_dice());
}

bool Transitions::may_go_on(const Junction& junction) {
  constexpr std::int64_t work_between_looks = 20'000;
  if (work_ / work_between_looks != looks_ && !budget_.has_time()) work_ = most_work;
  looks_ = work_ / work_between_looks;
  return work_ < most_work && junctions_.size() < most_junctions && junction.ends.size() < most_branches;
}

bool Transitions::turn_dice() {
  while (throws_.size() > fixed_ && ++throws_.back().index == throws_.back().sums->size()) throws_.pop_back();
  return throws_.size() > fixed_;
}

std::vector<bool> Transitions::junctions_with_a_way_out() const {
  std::vector<bool> has_way(junctions_.size());
  const auto leads_out = [&](const Branch& branch) -> bool { return has_way[branch.to]; };
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t at = junctions_.size(); at-- > 0;) {
      const Junction& junction = junctions_[at];
      if (!has_way[at] && (!junction.ends.empty() || std::ranges::any_of(junction.onward, leads_out)))
        has_way[at] = has_grown = true;
    }
  }
  return has_way;
}

void Transitions::flow_through_junctions(const Numbering& number_of) {
  constexpr double negligible = 1e-15;
  const std::vector<bool> has_way_out = junctions_with_a_way_out();
  std::vector<double> waiting(junctions_.size());
  std::vector<double> passed(junctions_.size());
  double left = waiting[0] = 1;
  for (std::int64_t work = 0; left > negligible && work < most_work;) {
    for (std::size_t at = 0; at < junctions_.size(); ++at) {
      const double mass = std::exchange(waiting[at], 0);
      passed[at] += mass;
      if (!has_way_out[at]) continue;
      for (const Branch& branch : junctions_[at].onward) waiting[branch.to] += mass * branch.probability;
      work += 1 + std::ssize(junctions_[at].onward);
    }
    left = std::reduce(waiting.begin(), waiting.end());
  }
  result_.clear();
  if (left > negligible) add_branch(result_, unknown, left);
  for (std::size_t at = 0; at < junctions_.size(); ++at) {
    // Play takes back a move that never ends.
    if (!has_way_out[at]) add_branch(result_, number_of(*state_, changes_), passed[at]);
    for (const Branch& end : junctions_[at].ends) add_branch(result_, end.to, passed[at] * end.probability);
  }
}

int Transitions::roll(int /*count*/, int /*sides*/) {
  if (run_.rolled == throws_.size()) throws_.push_back({&sums_.of(run_.next_dice)});
  const Throw& next = throws_[run_.rolled++];
  return (*next.sums)[next.index].value;
}

bool Transitions::enters(SiteId site) {
  if (world_.sites[site].kind == SiteKind::gap && check::is_untranslated(world_, site))
    run_.has_met_gap = true;
  return true;
}

bool Transitions::follows(const Leg& leg) {
  if (run_.has_met_gap) return false;
  // Most moves jump once, and should not pay for a junction.
  if (++run_.jumps == 1 || run_.rolled <= fixed_) return true;
  check::Key key;
  packer_.pack(*state_, key);
  for (const int id : {number(leg.travel), number(leg.target)}) key.push_back(id);
  key.insert(key.end(), leg.locals.begin(), leg.locals.end());
  const auto [entry, is_new] = junction_numbers_.try_emplace(std::move(key), junctions_.size());
  if (is_new) junctions_.push_back({throws_});
  run_.cut_at = entry->second;
  return false;
}

}  // namespace faden::odds
