#pragma once

#include <optional>

#include "check/evidence.hpp"

// A gap is what an import left untranslated. Anything may follow it.
namespace faden::check {

bool is_untranslated(const World& world, SiteId site);

// Whether the story has a gap at the top level, which may act anywhere.
bool has_gap_everywhere(const World& world);

// Whether play may run into a gap, for all that the search saw.
bool may_meet_gap(const World& world, const Evidence& evidence);

// The same story, but for a neutral ending to which every gap leads. A search of it finds just what holds
// whatever the gaps do: wins that pass none, and dead ends from which none can be reached. Nothing if there
// is no gap, or if there is a room or map, where a way out that does not win is not enough.
std::optional<World> ended_at_gaps(const World& world);

// Whether it is the ending that `ended_at_gaps` adds.
bool is_gap_ending(const Place& place);

}  // namespace faden::check
