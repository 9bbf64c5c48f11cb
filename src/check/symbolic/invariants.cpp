#include "check/symbolic/invariants.hpp"

#include <algorithm>
#include <map>

#include "check/symbolic/abstraction.hpp"

namespace faden::check {
// Starting these flags and the clocks anywhere only adds states, and spares following them step by step.
Invariants::Invariants(Abstraction& abstraction)
    : a_(abstraction), model_(a_.model), ways_(model_.bounds.size(), hidden) {
  const Table<VarId, bool> is_one_way = one_way_flags(model_);
  for (const VarId variable : is_one_way.ids()) {
    if (is_one_way[variable] && a_.is_plot(variable)) unconstrained_.insert(variable);
  }
  for (const Block& block : model_.blocks) {
    for (const Clock& clock : block.clocks) unconstrained_.insert(clock.variable);
  }
  const Player& player = model_.world->player;
  std::set<VarId> position = walking_variables(model_);
  position.insert({player.place, player.here, player.page, player.gave_up});
  show_with_causes(ways_, position);
  ways_[model_.control] = a_.encoder.slot_of(model_.control);
  Encoder encoder(model_, a_.forest, {ways_});
  for (const Transition& transition : model_.transitions)
    way_relations_.push_back(encoder.may_relation(transition));
}

// With the plot that decides how they change, and the doors. Lids are the plot's concern.
void Invariants::show_with_causes(Slots& slots, const std::set<VarId>& variables) const {
  const World& world = *model_.world;
  std::set<VarId> read;
  for (const Transition& transition : model_.transitions) {
    if (std::ranges::any_of(variables, [&](VarId variable) { return transition.writes(variable); }))
      read.insert(transition.reads.begin(), transition.reads.end());
  }
  std::set<VarId> shown = variables;
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    if (variables.contains(item.field(Field::location))) shown.insert(model_.lockers[id]);
    if (read.contains(item.field(Field::open)) && !model_.is_holder[id])
      shown.insert({item.field(Field::open), item.field(Field::locked)});
    if (model_.is_holder[id]) read.erase(item.field(Field::open));
  }
  for (const LooseItem& item : a_.loose_items) read.erase(item.variable);
  std::ranges::copy_if(read, std::inserter(shown, shown.end()),
                       [&](VarId variable) { return a_.is_plot(variable); });
  for (const VarId variable : shown) slots[variable] = a_.encoder.slot_of(variable);
}

Node Invariants::search(const Slots& slots) {
  Forest& forest = a_.forest;
  Encoder encoder(model_, forest, {slots});
  std::vector<Node> relations = way_relations_;
  const auto is_new = [&](VarId variable) { return slots[variable] != ways_[variable]; };
  for (std::size_t index = 0; index < relations.size(); ++index) {
    const Transition& transition = model_.transitions[index];
    if (std::ranges::any_of(transition.reads, is_new) ||
        std::ranges::any_of(transition.updates, is_new, &Update::variable))
      relations[index] = encoder.may_relation(transition);
  }
  relations = a_.without_idle_pairs(std::move(relations));
  std::ranges::copy(timing_relations(model_, forest, encoder, a_.precision.relaxed),
                    std::back_inserter(relations));
  std::vector<int> free;
  for (const VarId variable : unconstrained_) {
    if (slots[variable] != hidden) free.push_back(slots[variable]);
  }
  return Saturation(forest, relations)
      .closure(forest.forget(encoder.state(a_.start), forest.slot_list(free)));
}

Node Invariants::of_details() {
  const World& world = *model_.world;
  std::vector<std::set<VarId>> groups(1);
  const auto is_detail = [&](VarId variable) {
    return a_.encoder.slot_of(variable) != hidden && !a_.is_plot(variable);
  };
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    const VarId location = item.field(Field::location);
    const bool wanders = !model_.can_be_held[id] && !is_detail(item.field(Field::lit));
    if (is_detail(location) && wanders) groups.push_back({location});
    if (is_detail(location) && !wanders) groups.front().insert(location);
    if (is_detail(item.field(Field::lit))) groups.front().insert(item.field(Field::lit));
  }
  if (is_detail(model_.held)) groups.front().insert(model_.held);
  Node invariant = Node::all;
  for (const std::set<VarId>& group : groups) {
    Slots slots = ways_;
    show_with_causes(slots, group);
    for (const Block& block : model_.blocks) {
      for (const Clock& clock : block.clocks) {
        if (!clock.lights.empty() && group.contains(clock.lights.front()))
          slots[clock.variable] = a_.encoder.slot_of(clock.variable);
      }
    }
    const Node part = search(slots);
    invariant = a_.forest.intersect(invariant, part);
  }
  return invariant;
}

Node Invariants::of_item(const LooseItem& item, int slot) {
  std::set<VarId> variables{item.variable};
  for (const ItemId holder : model_.world->items.ids()) {
    const VarId location = model_.world->items[holder].field(Field::location);
    if (item.covers(number(location_of(holder))) && model_.is_variable(location)) variables.insert(location);
  }
  Slots slots = ways_;
  for (const VarId variable : variables) slots[variable] = a_.encoder.slot_of(variable);
  for (const LooseItem& loose : a_.loose_items) slots[loose.variable] = hidden;
  slots[item.variable] = slot;
  return search(slots);
}

}  // namespace faden::check
