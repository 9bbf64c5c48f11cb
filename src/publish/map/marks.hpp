#pragma once

#include <memory>

#include "publish/map/graph.hpp"

namespace faden::check {
struct Report;
}

namespace faden::publish {

// Marks what the checker has proved, and the places that no way leads to.
void mark_findings(const std::shared_ptr<const World>& world, const check::Report& report, StoryGraph& graph);

}  // namespace faden::publish
