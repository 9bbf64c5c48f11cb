#include "check/symbolic/invariants.hpp"

#include <algorithm>

#include "world/walkable.hpp"

namespace faden::check {
namespace {

// The slots on which it depends where these transitions lead the player.
std::set<int> read_by_exits(Encoding& e, const std::function<bool(const Transition&)>& counts) {
  std::map<TermId, Node> guards;  // by where they lead
  for (const Transition& transition : e.model.transitions) {
    const Update* move = transition.update_of(e.model.world->player.here);
    if (move != nullptr && counts(transition))
      guards[move->value] = e.forest.unite(guards[move->value], e.encoder.may_hold(transition.guard));
  }
  std::set<int> slots;
  for (const auto& [room, guard] : guards) {
    for (const Node node : e.forest.nodes_of(guard)) slots.insert(e.forest.slot_of(node));
  }
  return slots;
}

// Of the reversible variables that walking changes, or on which it depends where a command leads.
std::vector<int> reversible_slots(Encoding& e) {
  const std::set<int> read = read_by_exits(e, &Transition::is_command);
  const std::set<VarId> walking = walking_variables(e.model);
  std::set<int> slots;
  for (const VarId id : reversible_variables(e.model)) {
    const int slot = e.encoder.slot_of(id);
    if (slot != hidden && !e.timed.has(slot) && (walking.contains(id) || read.contains(slot)))
      slots.insert(slot);
  }
  return {slots.begin(), slots.end()};
}

// As a `slot_list`. Lights and wanderers are left out, since they would have any value in any room.
Node slots_outside_slice(Encoding& e, const std::vector<int>& reversible) {
  const World& world = *e.model.world;
  const auto slot_of = [&](VarId id) { return e.encoder.slot_of(id); };
  std::set<int> slice = read_by_exits(e, [](const Transition& one) { return one.from != Control::opening; });
  for (const Place& place : world.places) {
    if (is_walkable(place.kind)) slice.insert(slot_of(place.visited));
  }
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    slice.insert({slot_of(item.field(Field::locked)), slot_of(item.field(Field::open))});
    if (e.model.is_holder[id]) slice.insert(slot_of(item.field(Field::location)));
    if (slice.erase(slot_of(item.field(Field::lit))) > 0 && e.model.gives_light(id))
      slice.erase(slot_of(item.field(Field::location)));
  }
  for (const VarId id : wandering_variables(e.model)) slice.erase(slot_of(id));
  for (const VarId id : {world.player.page, e.model.held}) slice.erase(slot_of(id));
  slice.insert({e.control_slot, e.room_slot, slot_of(world.player.place)});
  slice.insert(reversible.begin(), reversible.end());
  std::vector<int> others;
  for (int slot = 0; slot < e.forest.slots(); ++slot) {
    if (!slice.contains(slot) || e.timed.has(slot)) others.push_back(slot);
  }
  return e.forest.slot_list(others);
}

// As a `slot_list`. Starting these with any value spares each room all that holds everywhere.
Node plot_slots(Encoding& e, const std::vector<int>& besides) {
  std::vector<int> slots;
  for (int slot = 0; slot < e.room_slot; ++slot) {
    const std::optional<VarId> variable = e.encoder.variable_in(slot);
    if (!variable || e.model.is_bookkeeping(*variable) || std::ranges::count(besides, slot) > 0) continue;
    const ItemId id = e.model.item_of(*variable);
    const bool has_lid =
        id != Noun::none && e.encoder.slot_of(e.model.world->items[id].field(Field::open)) != hidden;
    if (!has_lid) slots.push_back(slot);
  }
  return e.forest.slot_list(slots);
}

// The steps on the slice. Each is made whatever the room, which stays as it is, unless it changes one of the
// `local` slots.
std::vector<Node> changes_in_any_room(Encoding& e, std::span<const Node> steps, Node others,
                                      const std::vector<int>& local) {
  Forest& forest = e.forest;
  std::set<Node> changes;
  for (const Node relation : timing_relations(e.model, forest, e.encoder, e.precision.relaxed))
    changes.insert(forest.forget(relation, others));
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Node step = forest.forget(steps[index], others);
    const bool is_local = std::ranges::any_of(e.model.transitions[index].updates, [&](const Update& update) {
      return std::ranges::count(local, e.encoder.slot_of(update.variable)) > 0;
    });
    changes.insert(is_local ? step : forest.cut_from(step, e.room_slot));
  }
  return {changes.begin(), changes.end()};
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

Invariants find_invariants(Encoding& e, std::span<const Node> steps) {
  Forest& forest = e.forest;
  Invariants invariants{.reversible = reversible_slots(e)};
  const Node others = slots_outside_slice(e, invariants.reversible);
  Saturation later(forest, changes_in_any_room(e, steps, others, {}));
  const Node first = forest.forget(e.first_details(), others);
  invariants.states = later.closure(forest.cut_from(first, e.room_slot));
  const Node place_slot = forest.slot_list({e.encoder.slot_of(e.model.world->player.place), e.control_slot});
  invariants.places = forest.forget(invariants.states, e.slots_outside(place_slot));
  // With no slot local, what holds of a room goes on holding once the player has left it.
  const auto rooms_reached = [&](const std::vector<int>& local) {
    std::vector<Node> relations = changes_in_any_room(e, steps, others, local);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (e.model.transitions[index].writes(e.model.world->player.here))
        relations.push_back(forest.combine(invariants.places, forest.forget(steps[index], others)));
    }
    return Saturation(forest, relations).closure(forest.forget(first, plot_slots(e, local)));
  };
  const auto simplified = [&](Node states) {
    return forest.simplify(states, forest.forget(invariants.states, e.slots_outside(states)));
  };
  const auto simplified_by_room = [&](Node rooms) {
    Forest::Builder by_room(forest, level_before(e.room_slot));
    for (const Edge& edge : forest.edges(rooms, level_before(e.room_slot)))
      by_room.add(edge.end, simplified(edge.child));
    return by_room.finish();
  };
  const Node visited = rooms_reached({});
  invariants.rooms = invariants.visited = simplified_by_room(visited);
  if (!invariants.reversible.empty())
    invariants.rooms = simplified_by_room(rooms_reached(invariants.reversible));
  // The player is nowhere only until the first room.
  std::vector<Node> staying = timing_relations(e.model, forest, e.encoder, e.precision.relaxed);
  for (const Node step : steps)
    staying.push_back(
        forest.changing_only(forest.cofactor(forest.forget(step, others), e.room_slot, 0), e.state_slots()));
  const Node is_nowhere = forest.holding(e.room_slot, 0, 1);
  const Node before_rooms = Saturation(forest, staying).closure(forest.cofactor(first, e.room_slot, 0));
  invariants.rooms =
      forest.subtract(invariants.rooms,
                      forest.subtract(is_nowhere, forest.forget(before_rooms, e.slots_outside(place_slot))));
  for (const auto& [holder, states] : find_puttings(e, others)) {
    invariants.holders[holder] =
        simplified(later.closure(forest.cut_from(forest.intersect(states, visited), e.room_slot)));
  }
  return invariants;
}

}  // namespace faden::check
