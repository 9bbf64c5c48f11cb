#pragma once

#include "publish/map/graph.hpp"

namespace faden::publish {

// What a jump is to `call` and `return`. `before` is the statement that precedes it.
Way::Transfer transfer_of(const World& world, StmtId before, StmtId jump);

// A `return` jumps through one variable, which all callers share. This keeps the ways to those callers whose
// passage can lead to the `return`.
void drop_foreign_returns(StoryGraph& graph);

}  // namespace faden::publish
