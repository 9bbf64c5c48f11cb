#pragma once

#include <optional>
#include <set>
#include <vector>

#include "check/evidence.hpp"
#include "check/guided/relaxation.hpp"

namespace faden::check {

// What is proved without knowing just which states there are. Where a field is false, nothing is known.
struct Assurance {
  bool can_always_win = false;  // until the story ends
  std::vector<Lead> leads;      // if not: what stood in the way
  bool has_no_loops = false;
  std::vector<bool> has_no_witness;  // by claim
  // The choices that lose at once whenever they are made, if it is known that no other is ever doomed.
  std::optional<std::set<ChoiceId>> losing_choices;
};

// The evidence becomes complete if it has reached all that the assurance and the relaxation leave possible.
// If not, its obstacle says what is missing, or what stood in the way.
void add_assurance(const World& world, const Assurance& assurance, const Relaxation& relaxation,
                   Evidence& evidence);

}  // namespace faden::check
