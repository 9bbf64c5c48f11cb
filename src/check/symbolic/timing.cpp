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

// Each with the first value of its class.
std::map<VarId, Number> first_timed_values(const Model& model, const Relaxed& relaxed) {
  std::map<VarId, Number> firsts;
  std::set<VarId> put_back;
  for (std::size_t index = 0; index < model.blocks.size(); ++index) {
    for (const Clock& clock : model.blocks[index].clocks) {
      std::vector<VarId> variables = clock.lights;
      variables.push_back(clock.variable);
      for (const VarId id : variables) firsts[id] = model.bounds[id].low;
      if (relaxed[index]) put_back.insert(variables.begin(), variables.end());
    }
  }
  for (const VarId id : put_back) firsts.erase(id);
  const World& world = *model.world;
  const std::set<VarId> wanderers = wandering_variables(model);
  for (const Transition& transition : model.transitions) {
    const int block = model.phases[transition.from].block;
    for (const auto& [variable, value] : transition.updates) {
      const bool takes_a_step =
          !world.maps.empty() && !model.terms.constant_value(value) && !model.is_here(value);
      if (block < 0 || !wanderers.contains(variable) || (relaxed[block] && !takes_a_step)) continue;
      const Number first =
          number(takes_a_step ? world.maps.front().first_tile : location_of(world, PlaceId{}));
      Number& least = firsts.try_emplace(variable, first).first->second;
      least = std::min(least, first);
    }
  }
  return firsts;
}

}  // namespace

TimedVariables timed_variables(const Model& model, const Relaxed& relaxed, const Values& start,
                               const std::function<bool(VarId, Number)>& may_occur) {
  TimedVariables timed;
  for (const auto& entry : first_timed_values(model, relaxed)) {
    const VarId variable = entry.first;
    const auto [low, high] = model.bounds[variable];
    if (high - low >= most_values_in_a_slot) continue;
    const auto leaves_the_class = [&](const Transition& one) {
      return one.writes(variable) && model.terms.bounds(one.update_of(variable)->value).high < entry.second;
    };
    // One class of all values leaves nothing of the variable in an abstract state.
    const bool has_others =
        start[variable] < entry.second || std::ranges::any_of(model.transitions, leaves_the_class);
    Timed& values = timed[variable] = {has_others ? static_cast<int>(entry.second - low) : 0, {}};
    for (Number value = low; value <= high; ++value) values.occurs.push_back(may_occur(variable, value));
  }
  return timed;
}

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
