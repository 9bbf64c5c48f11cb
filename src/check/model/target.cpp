#include "check/model/target.hpp"

#include <algorithm>

namespace faden::check {

bool may_hold(const Predicate& predicate, const Terms::Valuation& value_of) {
  std::vector<bool> is_seen(predicate.nodes.size());
  for (std::vector<int> open{static_cast<int>(predicate.nodes.size()) - 1}; !open.empty();) {
    const int node = open.back();
    open.pop_back();
    if (node == Predicate::accept) return true;
    if (is_seen[node] || predicate.nodes[node].empty()) continue;
    is_seen[node] = true;
    const std::optional<Number> value = value_of(predicate.nodes[node].front().variable);
    for (const Predicate::Test& test : predicate.nodes[node]) {
      if (!value || (*value >= test.values.low && *value <= test.values.high)) open.push_back(test.next);
    }
  }
  return false;
}

bool may_hold(const Target& target, const Terms::Valuation& value_of) {
  return std::ranges::any_of(target, [&](const Way& way) {
    return std::ranges::all_of(way.predicates, [&](const Predicate& one) { return may_hold(one, value_of); });
  });
}

bool holds(const Target& target, const Values& values) {
  return may_hold(target, [&](VarId id) { return std::optional<Number>(values[id]); });
}

std::set<VarId> variables_of(const Target& target) {
  std::set<VarId> variables;
  for (const Way& way : target) {
    for (const Predicate& predicate : way.predicates) {
      for (const auto& tests : predicate.nodes) {
        if (!tests.empty()) variables.insert(tests.front().variable);
      }
    }
  }
  return variables;
}

}  // namespace faden::check
