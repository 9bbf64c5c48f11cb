#include "odds/enumeration.hpp"

#include <algorithm>
#include <set>

#include "check/hashing.hpp"

namespace faden::odds {

bool Enumeration::explore(check::Budget& budget) {
  constexpr Node nodes_between_looks = 16;
  while (mdp_.size() < space_.size()) {
    if (mdp_.size() % nodes_between_looks == 0) {
      const std::size_t bytes = space_.bytes() + mdp_.bytes() + mdp_.size() * solver_bytes_per_node;
      if (mdp_.is_full() || !budget.allows({"enumerating", mdp_.size(), "states", bytes})) return false;
    }
    space_.enter(mdp_.size());
    for (const Action& action : space_.actions()) mdp_.add_move(space_.outcomes(action));
    mdp_.close_node();
  }
  return true;
}

double Enumeration::chance_of_following(const std::vector<Action>& plan, check::Budget budget) {
  std::map<Node, double> before;
  for (const Opening& opening : space_.openings()) before[opening.branch.to] += opening.branch.probability;
  for (const Action& action : plan) {
    std::map<Node, double> after;
    for (const auto& [node, probability] : before) {
      if (!budget.allows({.bytes = space_.bytes() + mdp_.bytes()})) return before[won];
      if (node >= first_state) space_.enter(node);
      if (node < first_state || !space_.is_offered(action)) {
        after[node] += probability;
        continue;
      }
      for (const Branch& branch : space_.outcomes(action))
        after[branch.to] += probability * branch.probability;
    }
    before = std::move(after);
  }
  return before[won];
}

Chance Enumeration::chance() const {
  Chance sum = never;
  for (const Opening& opening : space_.openings())
    sum.add(opening.branch.probability, solution_.chance_of(opening.branch.to));
  return sum;
}

std::map<OpeningRoll, Chance> Enumeration::chances_by_roll(const std::vector<VarId>& rolled) {
  std::map<OpeningRoll, Chance> chances;
  std::map<OpeningRoll, double> probabilities;
  for (const Opening& opening : space_.openings()) {
    for (const VarId id : rolled) {
      const OpeningRoll roll{id, space_.opening_state(opening).values[id]};
      probabilities[roll] += opening.branch.probability;
      chances.try_emplace(roll, never)
          .first->second.add(opening.branch.probability, solution_.chance_of(opening.branch.to));
    }
  }
  for (auto& [roll, sum] : chances) sum = {sum.low / probabilities[roll], sum.high / probabilities[roll]};
  return chances;
}

std::vector<VarId> Enumeration::rolled_variables() {
  const std::vector<Opening>& openings = space_.openings();
  if (openings.front().branch.to == unknown) return {};
  const Table<VarId, Value> first = space_.opening_state(openings.front()).values;
  Table<VarId, std::uint64_t> fingerprints(first.size());
  std::set<VarId> varying;
  for (const Opening& opening : openings) {
    const State& state = space_.opening_state(opening);
    for (const VarId id : first.ids()) {
      fingerprints[id] = check::hash_of(fingerprints[id], state.values[id]);
      if (state.values[id] != first[id] && world_.variables[id].role == VarRole::declared) varying.insert(id);
    }
  }
  std::vector<VarId> rolled;
  for (const VarId id : varying) {
    std::erase_if(rolled, [&](VarId earlier) { return fingerprints[earlier] == fingerprints[id]; });
    rolled.push_back(id);
  }
  return rolled;
}

Policy Enumeration::policy() {
  return [this](Playout& game, const std::vector<Action>& actions) -> std::optional<Action> {
    const Node node = space_.number_of(game.state());
    if (node >= solution_.policy.size() || !solution_.policy[node]) return std::nullopt;
    return actions[*solution_.policy[node]];
  };
}

}  // namespace faden::odds
