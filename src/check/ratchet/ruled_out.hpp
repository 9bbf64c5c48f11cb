#pragma once

#include "check/ratchet/assurance.hpp"
#include "check/ratchet/atlas.hpp"

// What no state of an envelope does, no play does.
namespace faden::check::ratchet {

bool has_no_loops(Atlas& atlas, const Sets& envelope);
bool has_no_witness(Atlas& atlas, const Sets& envelope, const Claim& claim);
// The choices that always lose at once. Nothing if another may do so, whatever the roll, in some states.
std::optional<std::set<ChoiceId>> losing_choices(Atlas& atlas, const Sets& envelope);

}  // namespace faden::check::ratchet
