#pragma once

#include <optional>

#include "check/model/target.hpp"
#include "check/replay.hpp"

namespace faden::check {

struct Goal {
  Target target;  // guides the search; where the relaxation cannot reach it, the goal cannot be met either
  PathTest is_met;
  std::optional<Target> within{};  // outside it, the target is known to be out of reach

  bool may_be_met_from(const State& state) const {
    return !within || may_hold(*within, [&](VarId id) {
      return std::optional<Number>(number(id) < state.values.size() ? state.values[id]
                                                                    : number(Control::prompt));
    });
  }
};

}  // namespace faden::check
