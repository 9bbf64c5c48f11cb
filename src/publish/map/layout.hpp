#pragma once

#include "publish/map/compass.hpp"
#include "publish/map/graph.hpp"

namespace faden::publish {

// A cell for each place: rooms by the compass, passages in rows by their distance, and each such group as
// near as can be to the way that leads there. Empty for a story that is better drawn as a flow alone.
Cells lay_out(const World& world, const StoryGraph& graph);

}  // namespace faden::publish
