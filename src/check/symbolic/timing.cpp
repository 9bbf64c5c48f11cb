#include "check/symbolic/timing.hpp"

namespace faden::check {
namespace {

Node skip(const Model& model, Forest& forest, Encoder& encoder, Control from, Control to) {
  return forest.combine(encoder.is(model.control, number(from)), encoder.becomes(model.control, number(to)));
}

Node rewind(const Model& model, Forest& forest, Encoder& encoder, const Clock& clock) {
  const Bounds bounds = model.bounds[clock.variable];
  if (encoder.slot_of(clock.variable) == hidden && clock.lights.empty()) return Node::empty;
  const bool counts_up = clock.direction > 0;
  const Node plain = encoder.becomes(clock.variable, counts_up ? bounds.low : bounds.high);
  const Node has_run_out = encoder.is(clock.variable, counts_up ? bounds.high : bounds.low);
  Node relights = forest.combine(has_run_out, plain);
  for (const VarId light : clock.lights) relights = forest.combine(relights, encoder.becomes(light, 1));
  const Node is_running =
      encoder.slot_of(clock.variable) == hidden ? Node::all : forest.subtract(Node::all, has_run_out);
  return forest.combine(encoder.may_hold(model.at_prompt),
                        forest.unite(forest.combine(is_running, plain), relights));
}

}  // namespace

std::vector<Node> timing_relations(const Model& model, Forest& forest, Encoder& encoder,
                                   const Relaxed& relaxed, const std::set<VarId>* only) {
  std::vector<Node> relations;
  for (std::size_t index = 0; index < model.blocks.size(); ++index) {
    if (!relaxed[index]) continue;
    const Block& block = model.blocks[index];
    relations.push_back(skip(model, forest, encoder, block.entry, block.exit));
    for (const Clock& clock : block.clocks) {
      if (only == nullptr || only->contains(clock.variable) || !clock.lights.empty())
        relations.push_back(rewind(model, forest, encoder, clock));
    }
  }
  return relations;
}

}  // namespace faden::check
