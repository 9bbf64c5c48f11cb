#include "check/symbolic/abstraction.hpp"

#include <algorithm>
#include <cmath>

namespace faden::check {

Abstraction::Abstraction(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
                         Budget limit)
    : Encoding(story, causes, std::move(wanted), std::move(first_values), limit),
      steps_(may_steps()),
      freedoms_(timing_relations(model, forest, encoder, precision.relaxed)) {
  if (!precision.is_concrete) form_zones();
  all_relations_.steps = freedoms_;
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const Node step = precision.is_concrete ? steps_[index] : for_some_count(steps_[index]);
    relations_.push_back(precision.is_concrete ? step : in_some_room(step, index));
    if (forest.subtract(relations_.back(), Node::all) == Node::empty) continue;
    deeds_.push_back(index);
    all_relations_.add(model, model.transitions[index], with_shortcut(index, relations_.back()));
  }
}

Node Abstraction::with_shortcut(std::size_t transition, Node relation, Node rooms) {
  if (!needs_shortcuts_) return relation;
  const Node step = forest.combine(rooms, for_some_count(steps_[transition]));
  return forest.unite(relation, in_some_room(as_move(transition, step), transition));
}

void Abstraction::form_zones() {
  Zoning zoning = find_zoning(*this, steps_);
  rooms_by_zone_ = zoning.rooms_by_zone();
  invariants = std::move(zoning.invariants);
  idling = zoning.idling;
  any_hands.emplace(std::move(zoning.any_hands));
  zones_ = std::move(zoning.zones);
  // The last zone has all spare numbers, so that being in any zone is no test.
  Forest::Builder rooms(forest, level_before(room_slot));
  for (int room = 0; room < std::ssize(zones_); ++room) {
    const int zone = zones_[room];
    const int end = zone + 1 == std::ssize(rooms_by_zone_) ? forest.size_of(zone_slot) : zone + 1;
    rooms.add(room + 1, zone == hidden ? Node::empty : forest.holding(zone_slot, zone, end));
  }
  zone_rooms_ = rooms.finish();
  with_rooms_ = forest.intersect(forest.intersect(zone_rooms_, invariants.rooms), invariants.places);
  care_ = forest.cut_from(with_rooms_, room_slot);
  const Node asks = takes_verbs();
  if (model.after_waiting && *model.after_waiting != Control::prompt) {
    const Node passes = encoder.becomes(model.control, number(*model.after_waiting));
    idle_steps_ = forest.unite(idle_steps_, forest.combine(asks, passes));
    waiting_ = forest.combine(with_only(asks), passes);
    freedoms_.push_back(forest.simplify(waiting_, care_));
  }
  needs_shortcuts_ = with_some(forest.subtract(asks, idling.can_wait)) != Node::empty;
}

Node Abstraction::with_rooms(Node states) {
  return forest.intersect(forest.intersect(states, invariants.places), with_rooms_);
}

Node Abstraction::whatever_the_room(Node set) {
  const Node failing = forest.forget(forest.subtract(with_rooms_, set), forest.slot_list({room_slot}));
  return forest.subtract(care_, timed.merged(failing, Quantifier::some));
}

Node Abstraction::rooms_of(Node states) {
  const Node zones = forest.forget(states, slots_outside(forest.holding(zone_slot, 0, 1)));
  return forest.forget(forest.intersect(zone_rooms_, zones), forest.slot_list({zone_slot}));
}

Node Abstraction::with_zones(Node step) {
  std::vector<Range> sources;
  int begin = 0;
  for (const Edge& before : forest.edges(step, level_before(room_slot))) {
    int edge = 0;
    for (const Edge& after : forest.edges(before.child, level_after(room_slot))) {
      for (; after.child != Node::empty && edge < after.end; ++edge) {
        const int zone = edge == 0 ? 0 : zones_[edge - 1];
        if (zone == hidden) continue;
        const Node write = edge == 0 ? Node::all : forest.writing(zone_slot, zone, zone + 1);
        sources.push_back({begin, before.end, forest.combine(after.child, write)});
      }
      edge = after.end;
    }
    begin = before.end;
  }
  const Node steps = forest.from_ranges(level_before(room_slot), std::move(sources));
  return forest.normalise(forest.combine(with_rooms_, steps));
}

Node Abstraction::without_waiting(Node relation) {
  return forest.simplify(forest.subtract(forest.subtract(relation, Node::all), waiting_), care_);
}

// The step from abstract states alone, which never say that a coarse item is in hand.
Node Abstraction::without_hands(Node step) {
  Node care = Node::all;
  for (const LooseItem* item : items_read_by(step))
    care = forest.intersect(care, encoder.is_between(item->variable, 0, item->in_hand() - 1));
  return forest.simplify(step, care);
}

Node Abstraction::in_some_room(Node step, std::size_t transition) {
  step = forest.subtract(without_hands(forest.combine(invariants.places, step)), idle_steps_);
  if (step == Node::empty) return step;
  return without_waiting(accelerated(transition, without_details(with_zones(step))));
}

Node Abstraction::whole_relation(std::size_t transition) {
  return without_details(
      with_zones(without_hands(forest.combine(invariants.places, for_some_count(steps_[transition])))));
}

// The pairs that the step makes for each of the `details`, which begin at this slot.
Node Abstraction::in_each(Node step, Node details, int first_slot) {
  const Node some = forest.cut_from(forest.combine(details, step), first_slot);
  const Node missing = forest.subtract(forest.combine(details, some), step);
  return forest.subtract(some, forest.cut_from(missing, first_slot));
}

Node Abstraction::in_each_room(Node step) {
  return without_waiting(in_each(with_zones(without_hands(step)), with_rooms_, room_slot));
}

Node Abstraction::for_some_count(Node step) {
  if (forest.slot_of(step) <= room_slot) return step;
  return forest.cut_from(forest.combine(possible_counts(), step), room_slot + 1);
}

Node Abstraction::for_any_count(Node step) {
  return forest.slot_of(step) <= room_slot ? step : in_each(step, possible_counts(), room_slot + 1);
}

// Whether the rest of the move can pass with nothing changed, wherever that of waiting can.
bool Abstraction::ends_quietly(std::size_t transition) {
  const auto [entry, is_new] = ends_quietly_.try_emplace(transition);
  if (is_new) {
    const Node stirs = preimage(forest.subtract(Node::all, idling.to_prompt), steps_[transition]);
    entry->second = with_some(forest.intersect(stirs, idling.can_wait)) == Node::empty;
  }
  return entry->second;
}

Node Abstraction::accelerated(std::size_t transition, Node step) {
  const int block = model.phases[model.transitions[transition].from].block;
  if (block < 0 || !precision.relaxed[block] || moves_coarse_item(model.transitions[transition]) ||
      model.transitions[transition].from != model.blocks[block].entry)
    return step;
  for (const Clock& clock : model.blocks[block].clocks) {
    const Node faster = check::accelerated(model, forest, encoder, clock, step);
    if (faster != step && ends_quietly(transition) && can_wait_whatever(clock.variable)) return faster;
  }
  return step;
}

bool Abstraction::can_wait_whatever(VarId variable) {
  const int slot = encoder.slot_of(variable);
  return !forest.support(idling.to_prompt)[slot] && !forest.support(idling.after_waiting)[slot];
}

// A `whenever` may read any variable, and saturation is slow if each move must pass such a relation. So a
// move that cannot set one off goes straight back to the prompt. That is real only where the player can wait.
Node Abstraction::as_move(std::size_t transition, Node step) {
  const Control from = model.transitions[transition].from;
  const Node asks = takes_verbs();
  const Node arrives = from == Control::prompt ? Node::all : cofactor(idling.after_waiting, from);
  Node move = forest.combine(arrives, cofactor(step, from));
  if (move != Node::empty && needs_shortcuts_ && ends_quietly(transition))
    move = forest.forget(move, forest.slot_list({control_slot}));
  return forest.combine(asks, move);
}

Node Abstraction::without_burning_out(const Transition& transition, Node relation) {
  const int block = model.phases[transition.from].block;
  if (block < 0 || !precision.relaxed[block]) return relation;
  for (const Clock& clock : model.blocks[block].clocks) {
    const auto is_written = [&](VarId variable) { return transition.writes(variable); };
    if (!is_written(clock.variable) || std::ranges::none_of(clock.lights, is_written) ||
        encoder.slot_of(clock.variable) == hidden)
      continue;
    const Node is_out = encoder.is(clock.variable, model.last_count(clock));
    const Node burns_out = forest.subtract(preimage(is_out, relation), is_out);
    relation = forest.combine(forest.subtract(Node::all, burns_out), relation);
  }
  return relation;
}

bool Abstraction::has_fuel() {
  return std::ranges::any_of(deeds_, [&](std::size_t deed) {
    return without_burning_out(model.transitions[deed], relations_[deed]) != relations_[deed];
  });
}

Node Abstraction::reached_with_fuel(Node states, Node within, const std::map<Action, Node>& avoided) {
  Relations relations{freedoms_, {}};
  for (const std::size_t deed : deeds_) {
    const Transition& transition = model.transitions[deed];
    const auto entry = transition.action ? avoided.find(*transition.action) : avoided.end();
    const Node rooms = entry == avoided.end() ? Node::all : forest.subtract(Node::all, entry->second);
    const Node relation = rooms == Node::all
                              ? relations_[deed]
                              : in_some_room(forest.combine(rooms, for_some_count(steps_[deed])), deed);
    relations.add(model, transition, without_burning_out(transition, with_shortcut(deed, relation, rooms)));
  }
  // Backward is far quicker, and often leaves nothing to search.
  within = Search(*this, relations, Towards::past).closure(states, within);
  return forest.intersect(states, Search(*this, relations, Towards::future).closure(first_state(), within));
}

Node Abstraction::reachable() {
  if (reachable_) return *reachable_;
  reachable_ = forest.intersect(following(first_state()), invariants.states);
  return *reachable_;
}

Node Abstraction::following(Node states, Node within) {
  if (!forward_) forward_.emplace(*this, all_relations_, Towards::future);
  return forward_->closure(states, within);
}

Node Abstraction::leading_to(Node target, Node within) {
  if (!backward_) backward_.emplace(*this, all_relations_, Towards::past);
  return backward_->closure(target, within);
}

Node Abstraction::simplified(Node states) {
  return forest.simplify(states, forest.forget(reachable(), slots_outside(states)));
}

double Abstraction::state_count(Node states) {
  double count = forest.state_count(forest.intersect(with_rooms(states), at(Control::prompt)));
  for (int slot = room_slot; slot < forest.slots(); ++slot) {
    if (slot != room_slot) count /= forest.size_of(slot);
  }
  for (const LooseItem& item : loose_items) {
    const auto is_covered = [&](int value) { return value >= item.first_group(); };
    count *= std::sqrt(static_cast<double>(std::ranges::count_if(item.values, is_covered)));
  }
  return count;
}

Target Abstraction::target(Node states, Groups extent) {
  const Node real =
      precision.is_concrete ? states : forest.forget(with_rooms(states), forest.slot_list({zone_slot}));
  return real == Node::empty ? Target{} : Target{{{predicate(real, extent)}}};
}

}  // namespace faden::check
