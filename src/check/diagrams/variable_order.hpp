#pragma once

#include <set>
#include <vector>

#include "check/model/model.hpp"

// The order of the variables decides the size of the diagrams, and how often saturation fires each relation.
// All lists run from the leaves upward.
namespace faden::check {

// For each variable that can change, in the order in which they first do: the others that change just before.
struct Prerequisites {
  VarId variable;
  std::vector<VarId> parents;
};
using CausalGraph = std::vector<Prerequisites>;

struct VariableOrder {
  std::vector<VarId> position;  // what nearly every transition touches
  std::vector<VarId> scope;     // what comes and goes: clocks, wanderers, doors, lids, lights and bags
  std::vector<VarId> plot;
};

// `loose` are the locations of loose items.
VariableOrder order_variables(const Model& model, const CausalGraph& causes,
                              const std::set<VarId>& loose = {});

// In a gamebook the position comes first, so that each passage has a set of its own. With rooms it comes
// last, where walking about is saturated once and for all.
std::vector<VarId> joined(const Model& model, const VariableOrder& order);

}  // namespace faden::check
