#include "check/symbolic/invariants.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// As a `slot_list`.
Node slots_outside_slice(Encoding& e, std::span<const Node> steps) {
  const World& world = *e.model.world;
  std::vector<bool> is_in_slice(e.forest.slots());
  const auto add = [&](VarId variable) {
    if (e.encoder.slot_of(variable) != hidden) is_in_slice[e.encoder.slot_of(variable)] = true;
  };
  for (const VarId variable : {e.model.control, world.player.place, world.player.here}) add(variable);
  for (const ItemId id : world.items.ids()) {
    add(world.items[id].field(Field::locked));
    add(world.items[id].field(Field::open));
    if (e.model.is_holder[id]) add(world.items[id].field(Field::location));
  }
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Transition& transition = e.model.transitions[index];
    if (!transition.writes(world.player.here) || transition.from == Control::opening) continue;
    const std::vector<bool> is_read = e.forest.support(steps[index]);
    for (int slot = 0; slot < e.room_slot; ++slot) is_in_slice[slot] = is_in_slice[slot] || is_read[slot];
  }
  std::vector<int> others;
  for (int slot = 0; slot < e.forest.slots(); ++slot) {
    if (!is_in_slice[slot]) others.push_back(slot);
  }
  return e.forest.slot_list(others);
}

// As a `slot_list`. Starting these with any value spares each room all that holds everywhere.
Node plot_slots(Encoding& e) {
  std::vector<int> slots;
  for (int slot = 0; slot < e.room_slot; ++slot) {
    const std::optional<VarId> variable = e.encoder.variable_in(slot);
    if (!variable || e.model.is_bookkeeping(*variable)) continue;
    const ItemId id = e.model.item_of(*variable);
    const bool has_lid =
        id != Noun::none && e.encoder.slot_of(e.model.world->items[id].field(Field::open)) != hidden;
    if (!has_lid) slots.push_back(slot);
  }
  return e.forest.slot_list(slots);
}

// By holder: the states in which a loose item may be put there.
std::map<ItemId, Node> find_puttings(Encoding& e, Node others) {
  std::map<ItemId, Node> puttings;
  for (const Transition& transition : e.model.transitions) {
    for (const Update& update : transition.updates) {
      const auto value = e.model.terms.constant_value(update.value);
      if (!value || e.model.item_located_by(update.variable) == Noun::none) continue;
      const ItemId holder = holder_at(*e.model.world, static_cast<Location>(*value));
      if (holder == Noun::none || !comes_loose(e.model, transition, update)) continue;
      Node& states = puttings[holder];
      states = e.forest.unite(states, e.forest.forget(e.encoder.may_hold(transition.guard), others));
    }
  }
  return puttings;
}

}  // namespace

// Each step may also be made while the room stays as it is. So what holds of a room goes on holding once the
// player has left it.
Invariants find_invariants(Encoding& e, std::span<const Node> steps) {
  Forest& forest = e.forest;
  const Node others = slots_outside_slice(e, steps);
  std::set<Node> changes;
  std::vector<Node> moves;
  for (const Node relation : timing_relations(e.model, forest, e.encoder, e.precision.relaxed))
    changes.insert(forest.forget(relation, others));
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Node step = forest.forget(steps[index], others);
    changes.insert(forest.cut_from(step, e.room_slot));
    if (e.model.transitions[index].writes(e.model.world->player.here)) moves.push_back(step);
  }
  std::vector<Node> relations(changes.begin(), changes.end());
  Saturation later(forest, relations);
  const Node first = forest.forget(e.first_details(), others);
  Invariants invariants;
  invariants.states = later.closure(forest.cut_from(first, e.room_slot));
  const Node place_slot = forest.slot_list({e.encoder.slot_of(e.model.world->player.place)});
  invariants.places = forest.forget(invariants.states, e.slots_outside(place_slot));
  for (const Node move : moves) relations.push_back(forest.combine(invariants.places, move));
  const Node rooms = Saturation(forest, relations).closure(forest.forget(first, plot_slots(e)));
  const auto simplified = [&](Node states) {
    return forest.simplify(states, forest.forget(invariants.states, e.slots_outside(states)));
  };
  Forest::Builder by_room(forest, level_before(e.room_slot));
  for (const Edge& edge : forest.edges(rooms, level_before(e.room_slot)))
    by_room.add(edge.end, simplified(edge.child));
  invariants.rooms = by_room.finish();
  for (const auto& [holder, states] : find_puttings(e, others)) {
    invariants.holders[holder] =
        simplified(later.closure(forest.cut_from(forest.intersect(states, rooms), e.room_slot)));
  }
  return invariants;
}

}  // namespace faden::check
