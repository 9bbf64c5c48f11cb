#pragma once

#include <optional>

#include "check/model/target.hpp"

namespace faden::check {

// A better guide to a target that asks for a score. The relaxation would earn the nearest points again and
// again, so this asks that each deed which scores has been done. Nothing if the target reads no such number.
std::optional<Target> with_all_points_earned(const Model& model, const Target& target);

}  // namespace faden::check
