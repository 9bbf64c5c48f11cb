#pragma once

#include <optional>

#include "check/evidence.hpp"

// A gap is what an import left untranslated. Anything may follow it.
namespace faden::check {

bool is_untranslated(const World& world, SiteId site);

// Whether it is an `untranslated` or `error` line.
bool is_warning(const World& world, SiteId site);

// Whether the search ran into the `error` line, on a way that no gap can have changed.
bool is_met(const World& world, const Evidence& evidence, const Remark& error);

// The input lines that lead to an `error` line. None if it is met at the start, or if the budget runs out.
std::vector<std::string> moves_to(const World& world, const Question& question, SourcePos error,
                                  const Budget& budget);

// In a story with a broken link, one slip may cut off many passages. Gives the first of those that lead to
// each.
std::map<PlaceId, PlaceId> leaders_of_cut_off_places(const World& world, const Evidence& evidence);

// Whether the story has a gap at the top level, which may act anywhere.
bool has_gap_everywhere(const World& world);

// Whether play may run into a gap, for all that the search saw.
bool may_meet_gap(const World& world, const Evidence& evidence);

// The same story, but for a neutral ending to which every gap leads. A search of it finds just what holds
// whatever the gaps do: wins that pass none, and dead ends from which none can be reached. Nothing if there
// is no gap, or if there is a room or map, where a way out that does not win is not enough.
// Its `undo` lines do nothing, since they lead only where play has been.
std::optional<World> ended_at_gaps(const World& world);

// Whether it is the ending that `ended_at_gaps` adds.
bool is_gap_ending(const Place& place);

}  // namespace faden::check
