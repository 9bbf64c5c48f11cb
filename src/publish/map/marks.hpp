#pragma once

#include <memory>

#include "publish/map/graph.hpp"

namespace faden::check {
struct Limits;
}

namespace faden::publish {

// Marks what the checker proves within the limits, and the places that no way leads to.
void mark_findings(const std::shared_ptr<const World>& world, const check::Limits& limits, StoryGraph& graph);

}  // namespace faden::publish
