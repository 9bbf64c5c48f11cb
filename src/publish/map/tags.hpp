#pragma once

#include <optional>
#include <vector>

#include "publish/map/lines.hpp"

// Graphviz bends lines round nodes, but not round their labels. So a line's label is a node, its tag. On a
// map by the compass, places and tags each have a slot of their own, in a grid twice as fine as the cells.
namespace faden::publish {

inline grid::Point slot_of(grid::Point cell) { return cell + cell; }

// For each line that is drawn and needs a tag, its slot. In a flow, which has no cells, the slots are all
// alike.
using Tags = std::vector<std::optional<grid::Point>>;
Tags place_tags(const std::vector<MapLine>& lines, const Cells& cells);

}  // namespace faden::publish
