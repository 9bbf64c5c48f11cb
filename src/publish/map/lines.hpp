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
  bool is_plain = false;    // its course tells its direction
  bool is_written = false;  // it would cross the map, so it is written at its ends and not drawn
  ItemId door = Noun::none;
  std::vector<std::string> labels{};  // what the line's course does not tell

  bool has_words() const { return !labels.empty() || door != Noun::none || is_fatal; }
};

// Beyond some size, Graphviz takes minutes to bend lines round the places. Then they are all straight, and
// only those between neighbours are drawn.
bool is_crowded(const StoryGraph& graph);

std::vector<MapLine> lines_of(const World& world, const StoryGraph& graph, const Cells& cells);

}  // namespace faden::publish
