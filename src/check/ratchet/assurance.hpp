#pragma once

#include <optional>
#include <set>
#include <vector>

#include "check/evidence.hpp"
#include "check/ratchet/guided/relaxation.hpp"

namespace faden::check::ratchet {

// What is proved without knowing just which states there are. Where a field is false, nothing is known.
struct Assurance {
  bool can_always_win = false;  // until the story ends
  std::vector<Lead> leads;      // if not: what stood in the way
  bool has_no_loops = false;
  std::vector<bool> has_no_witness;  // by claim
  // The choices that lose at once whenever they are made, if it is known that no other is ever doomed.
  std::optional<std::set<ChoiceId>> losing_choices;
};

// Proves that no player can get stuck: from every state that may be reached, the player can win, or gain
// something that is never lost again. The win only says what to try.
Assurance assure(const World& world, const Question& question, const Starts& starts,
                 const Relaxation& relaxation, const Path& win, Budget& budget);

void add_assurance(const World& world, const Assurance& assurance, Evidence& evidence);

}  // namespace faden::check::ratchet
