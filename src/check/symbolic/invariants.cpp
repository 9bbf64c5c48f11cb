#include "check/symbolic/invariants.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// By slot: whether it depends on that where a move leads.
std::vector<bool> read_by_exits(Encoding& e, bool only_actions) {
  std::map<TermId, Node> guards;  // by where they lead
  for (const Transition& transition : e.model.transitions) {
    const Update* move = transition.update_of(e.model.world->player.here);
    const bool is_command = transition.action && transition.action->kind == Action::Kind::verb;
    if (move != nullptr && transition.from != Control::opening && (is_command || !only_actions))
      guards[move->value] = e.forest.unite(guards[move->value], e.encoder.may_hold(transition.guard));
  }
  std::vector<bool> is_read(e.forest.slots());
  for (const auto& [room, guard] : guards) {
    const std::vector<bool> support = e.forest.support(guard);
    std::transform(is_read.begin(), is_read.end(), support.begin(), is_read.begin(), std::logical_or());
  }
  return is_read;
}

// As a `slot_list`.
Node slots_outside_slice(Encoding& e) {
  const World& world = *e.model.world;
  std::vector<bool> is_in_slice = read_by_exits(e, false);
  const auto set = [&](VarId variable, bool is_in) {
    if (e.encoder.slot_of(variable) != hidden) is_in_slice[e.encoder.slot_of(variable)] = is_in;
  };
  for (const VarId variable : {e.model.control, world.player.place, world.player.here}) set(variable, true);
  for (const Transition& transition : e.model.transitions) {
    for (const Update& update : transition.updates) {
      const bool is_flag = update.variable < e.model.control && world.variables[update.variable].role == VarRole::visited;
      if (is_flag && transition.writes(world.player.here)) set(update.variable, true);
    }
  }
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    set(item.field(Field::locked), true);
    set(item.field(Field::open), true);
    if (e.model.is_holder[id]) set(item.field(Field::location), true);
    if (e.model.bounds[item.field(Field::lit)].high != 0) set(item.field(Field::location), false);
    set(item.field(Field::lit), false);
  }
  for (const VarId variable : wandering_variables(e.model)) set(variable, false);
  for (const auto& [variable, values] : e.precision.timed) set(variable, false);
  set(e.model.held, false);
  set(world.player.page, false);
  std::vector<int> others;
  for (int slot = 0; slot < e.forest.slots(); ++slot) {
    if (!is_in_slice[slot]) others.push_back(slot);
  }
  return e.forest.slot_list(others);
}

// Of the reversible variables that walking changes, or on which it depends where a move leads.
std::vector<int> reversible_slots(Encoding& e) {
  std::set<int> slots;
  for (const VarId id : walking_variables(e.model)) slots.insert(e.encoder.slot_of(id));
  const std::vector<bool> is_read = read_by_exits(e, true);
  for (const VarId id : reversible_variables(e.model)) {
    const int slot = e.encoder.slot_of(id);
    if (slot != hidden && is_read[slot]) slots.insert(slot);
  }
  std::erase_if(slots, [&](int slot) { return slot == hidden || e.timed.has(slot); });
  return {slots.begin(), slots.end()};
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
  const Node others = slots_outside_slice(e);
  Saturation later(forest, changes_in_any_room(e, steps, others, {}));
  const Node first = forest.forget(e.first_details(), others);
  Invariants invariants;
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
  invariants.reversible = reversible_slots(e);
  if (!invariants.reversible.empty())
    invariants.rooms = simplified_by_room(rooms_reached(invariants.reversible));
  // The player is nowhere only until the first room.
  std::vector<Node> staying = timing_relations(e.model, forest, e.encoder, e.precision.relaxed);
  for (const Node step : steps) staying.push_back(forest.changing_only(forest.cofactor(forest.forget(step, others), e.room_slot, 0), e.state_slots()));
  const Node is_nowhere = forest.holding(e.room_slot, 0, 1);
  const Node before_rooms = Saturation(forest, staying).closure(forest.cofactor(first, e.room_slot, 0));
  invariants.rooms = forest.subtract(invariants.rooms, forest.subtract(is_nowhere, forest.forget(before_rooms, e.slots_outside(place_slot))));
  for (const auto& [holder, states] : find_puttings(e, others)) {
    invariants.holders[holder] =
        simplified(later.closure(forest.cut_from(forest.intersect(states, visited), e.room_slot)));
  }
  return invariants;
}

}  // namespace faden::check
