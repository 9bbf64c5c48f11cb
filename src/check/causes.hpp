#pragma once

#include <optional>
#include <vector>

#include "world/world.hpp"

namespace faden::check {

// A statement of the author's that jumps or changes something, with what must hold for it to run.
struct Cause {
  struct Condition {
    ExprId expr;
    bool is_wanted;  // rather than its opposite
    SiteId site;     // the first that it guards
  };
  std::vector<Condition> conditions;
  std::vector<SiteId> sites;     // from the outermost in; never empty
  std::optional<PlaceId> place;  // where the player must be
  // One of these, or neither for a jump to a computed place.
  std::optional<PlaceId> target;
  std::optional<VarId> variable;  // an item's location stands for all its fields
};

// A statement that several moves share is listed once. This is for guesses and explanations, not for proofs.
std::vector<Cause> find_causes(const World& world);

}  // namespace faden::check
