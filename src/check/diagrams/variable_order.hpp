#pragma once

#include <set>
#include <vector>

#include "check/model/model.hpp"

// The order of the variables decides the size of the diagrams, and how often saturation fires each relation.
// It runs from the leaves upward.
namespace faden::check {

// For each variable that can change, in the order in which they first do: the others that change just before.
struct Prerequisites {
  VarId variable;
  std::vector<VarId> parents;
};
using CausalGraph = std::vector<Prerequisites>;

// In a gamebook the position is at the root, so that each passage has a set of its own. With rooms it is next
// to the leaves, where walking about is saturated once and for all. `loose` are the locations of loose items.
std::vector<VarId> order_variables(const Model& model, const CausalGraph& causes,
                                   const std::set<VarId>& loose = {});

}  // namespace faden::check
