#pragma once

#include <set>
#include <vector>

#include "check/model/model.hpp"

namespace faden::check {

// A door or holder that the player opens at will, and that nothing needs shut. An abstraction knows only that
// it is shut while it is locked.
struct FreeLid {
  VarId open;
  VarId locked;
  std::vector<const Transition*> openings;  // that do nothing else
  bool stays_open = true;                   // unless the player shuts it
};

// Each before those that start inside it.
std::vector<FreeLid> find_free_lids(const Model& model, const Values& start, const std::set<VarId>& exact);

}  // namespace faden::check
