#pragma once

#include <vector>

#include "check/diagrams/encoder.hpp"

namespace faden::check {

// By block: whether the player may choose when it runs.
using Relaxed = std::vector<bool>;

// What that adds to play: a turn may pass without these blocks, and their clocks may be put back, with the
// lights that they put out. It only adds states and wins. With `only`, it puts back no other clock unless
// that burns a light.
std::vector<Node> timing_relations(const Model& model, Forest& forest, Encoder& encoder,
                                   const Relaxed& relaxed, const std::set<VarId>* only = nullptr);

}  // namespace faden::check
