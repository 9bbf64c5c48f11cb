#include "check/symbolic/timing.hpp"

#include <algorithm>

namespace faden::check {
namespace {

Node skip(const Model& model, Forest& forest, Encoder& encoder, Control from, Control to) {
  return forest.combine(encoder.is(model.control, number(from)), encoder.becomes(model.control, number(to)));
}

Node rewind(const Model& model, Forest& forest, Encoder& encoder, const Clock& clock) {
  if (encoder.slot_of(clock.variable) == hidden && clock.lights.empty()) return Node::empty;
  const Node plain = encoder.becomes(clock.variable, model.first_count(clock));
  const Node has_run_out = encoder.is(clock.variable, model.last_count(clock));
  Node relights = forest.combine(has_run_out, plain);
  for (const VarId light : clock.lights) relights = forest.combine(relights, encoder.becomes(light, 1));
  const Node is_running =
      encoder.slot_of(clock.variable) == hidden ? Node::all : forest.subtract(Node::all, has_run_out);
  return forest.combine(encoder.may_hold(model.at_prompt),
                        forest.unite(forest.combine(is_running, plain), relights));
}

}  // namespace

Node accelerated(const Model& model, Forest& forest, Encoder& encoder, const Clock& clock, Node step) {
  const int slot = encoder.slot_of(clock.variable);
  if (slot == hidden) return step;
  const Node counts = forest.changing_only(step, {encoder.slot_of(model.control), slot});
  const int first = clock.direction > 0 ? 0 : forest.size_of(slot) - 1;
  const Node rest = forest.forget(forest.cofactor(counts, slot, first), forest.slot_list({slot}));
  const auto only_counts = [&](int value) {
    const int next = value + clock.direction;
    return rest != Node::empty && next >= 0 && next < forest.size_of(slot) &&
           forest.cofactor(counts, slot, value) == forest.combine(rest, forest.writing(slot, next, next + 1));
  };
  int last = first;
  while (only_counts(last)) last += clock.direction;
  constexpr int few_values = 16;
  if (std::abs(last - first) <= few_values) return step;
  const auto [low, high] = std::minmax(first, last);
  const Node sources =
      forest.subtract(forest.holding(slot, low, high + 1), forest.holding(slot, last, last + 1));
  const Node jump = forest.combine(sources, forest.combine(rest, forest.writing(slot, low, high + 1)));
  return forest.unite(forest.subtract(step, forest.combine(sources, counts)), jump);
}

std::vector<Node> timing_relations(const Model& model, Forest& forest, Encoder& encoder,
                                   const Relaxed& relaxed) {
  std::vector<Node> relations;
  for (std::size_t index = 0; index < model.blocks.size(); ++index) {
    if (!relaxed[index]) continue;
    const Block& block = model.blocks[index];
    relations.push_back(skip(model, forest, encoder, block.entry, block.exit));
    for (const Clock& clock : block.clocks) relations.push_back(rewind(model, forest, encoder, clock));
  }
  return relations;
}

}  // namespace faden::check
