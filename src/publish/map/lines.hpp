#pragma once

#include "publish/map/compass.hpp"
#include "publish/map/graph.hpp"

namespace faden::publish {

// The ways between two places, as one line on the map.
struct MapLine {
  std::optional<PlaceId> from;
  PlaceId to{};
  bool is_two_way = false;
  bool is_conditional = false;
  bool is_fatal = false;
  bool is_far = false;  // it would cross the map, so it is written at its ends and not drawn
  ItemId door = Noun::none;
  std::vector<std::string> labels{};  // what the line's course does not tell
};

std::vector<MapLine> lines_of(const World& world, const StoryGraph& graph, const Cells& cells);

}  // namespace faden::publish
