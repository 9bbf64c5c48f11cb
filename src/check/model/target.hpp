#pragma once

#include <optional>
#include <set>
#include <vector>

#include "check/model/model.hpp"

namespace faden::check {

// A set of states that belongs to no search: a branching program, which holds if some path of tests leads
// from its last node to `accept`. With no nodes it always holds.
struct Predicate {
  static constexpr int accept = -1;
  struct Test {
    VarId variable;
    Bounds values;
    int next;  // an earlier node
  };
  std::vector<std::vector<Test>> nodes;
};

// A variable without a value passes every test.
bool may_hold(const Predicate& predicate, const Terms::Valuation& value_of);

// What a search looks for: a state in which all predicates of one of the ways hold.
struct Way {
  std::vector<Predicate> predicates;
  std::optional<Action> action{};  // that is then to be made
};
using Target = std::vector<Way>;

bool may_hold(const Target& target, const Terms::Valuation& value_of);

bool holds(const Target& target, const Values& values);

std::set<VarId> variables_of(const Target& target);

}  // namespace faden::check
