#pragma once

#include <string>

#include "publish/map/graph.hpp"

namespace faden::publish {

// The map in Graphviz's language. It names its layout, so plain `dot` draws it.
std::string map_as_dot(const World& world, const StoryGraph& graph);

// Runs Graphviz. `format` is "svg" or "png".
Result<std::string> draw_dot(std::string_view dot, const std::string& format);

}  // namespace faden::publish
