#pragma once

#include <functional>
#include <vector>

#include "check/ratchet/symbolic/diagrams.hpp"

// Reading diagrams, and building a few common ones.
namespace faden::check::ratchet::symbolic {

// Each node once, parents in no special order.
std::vector<Set> nodes_of(const Diagrams& diagrams, Set set);

// Calls `visit(values, child)` for each of the node's edges.
template <class Visit>
void for_each_edge(const Diagrams& diagrams, Set node, Visit visit) {
  Number low = diagrams.domain(diagrams.level_of(node)).low;
  for (const Diagrams::Edge& edge : diagrams.edges_of(node)) {
    visit(Interval{static_cast<Value>(low), edge.last}, edge.child);
    low = Number{edge.last} + 1;
  }
}

// The levels that the set depends on, in order.
std::vector<int> support_of(const Diagrams& diagrams, Set set);

// The values that this level has in the set.
std::vector<Interval> values_in(const Diagrams& diagrams, Set set, int level);

Set set_of(Diagrams& diagrams, const Point& point);

bool contains(const Diagrams& diagrams, Set set, const Point& point);

// A member of a set that is not empty. Level by level it takes the first of `wishes(level)` that it can,
// and else the lowest value.
Point pick(const Diagrams& diagrams, Set set, const std::function<std::vector<Value>(int)>& wishes);

bool covers(std::span<const Interval> intervals, Number value);

// Sorts and joins.
std::vector<Interval> as_intervals(std::vector<Value> values);

// The states in which fewer than `limit` of these levels, which are sorted, have a value in `counted`.
Set fewer_than(Diagrams& diagrams, const std::vector<int>& levels, Interval counted, Number limit);

// The states that stay in the set whatever the rewrite makes of them. It must be its own inverse.
Set surely_within(Diagrams& diagrams, Set set, Rewrite rewrite);

std::vector<int> levels_besides(const Diagrams& diagrams, const std::vector<int>& levels);

// Lets these levels take any value.
Rewrite forgetting(Diagrams& diagrams, const std::vector<int>& levels);

}  // namespace faden::check::ratchet::symbolic
