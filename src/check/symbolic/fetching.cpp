#include "check/symbolic/fetching.hpp"

#include <algorithm>
#include <climits>

namespace faden::check {
namespace {

// The set, with what it says of the room said of the item's location instead.
Node moved_to_item_slot(Abstraction& a, Node set) {
  Forest::Builder moved(a.forest, level_before(a.item_slot));
  for (const Edge& edge : a.forest.edges(set, level_before(a.room_slot))) moved.add(edge.end, edge.child);
  return moved.finish();
}

Node lies_at(Abstraction& a, Location location) {
  return a.forest.holding(a.item_slot, number(location), number(location) + 1);
}

}  // namespace

Fetching::Fetching(Abstraction& abstraction, Node mobile, const Steps& steps)
    : a_(abstraction), model_(a_.model), forest_(a_.forest) {
  for (const LooseItem& item : a_.loose_items) {
    if (item.is_coarse() && model_.is_holder[item.item]) bags_.push_back(&item);
  }
  visited_ = moved_to_item_slot(a_, a_.invariants.visited);
  for (const auto& [holder, states] : a_.invariants.holders)
    visited_ = forest_.unite(visited_, forest_.intersect(lies_at(a_, location_of(holder)), states));
  if (a_.loose_items.empty()) return;
  std::set<int> slots;
  for (const VarId variable : walking_variables(model_)) slots.insert(a_.encoder.slot_of(variable));
  slots.erase(hidden);
  add_positions({slots.begin(), slots.end()}, Node::all, INT_MAX, mobile, steps);
  if (std::ranges::includes(slots, a_.invariants.reversible)) return;
  // A trip may also row a boat or wait for the tide. It is enough to arrive with the clocks set back.
  slots.insert(a_.invariants.reversible.begin(), a_.invariants.reversible.end());
  Node set_back = Node::all;
  for (const Block& block : model_.blocks) {
    const auto is_changed = [&](const Clock& clock) { return slots.contains(a_.encoder.slot_of(clock.variable)); };
    for (const Clock& clock : std::ranges::any_of(block.clocks, is_changed) ? block.clocks : std::vector<Clock>{}) {
      slots.insert(a_.encoder.slot_of(clock.variable));
      set_back = forest_.intersect(set_back, a_.encoder.is(clock.variable, model_.first_count(clock)));
    }
    slots.erase(hidden);
  }
  // Leaving positions out only makes less sure, so a zone does not get one for each setting of many levers.
  constexpr int most_in_a_zone = 12;
  add_positions({slots.begin(), slots.end()}, set_back, most_in_a_zone, mobile, steps);
}

void Fetching::add_positions(std::vector<int> slots, Node wanted, int most_in_a_zone, Node mobile, const Steps& steps) {
  slots.push_back(a_.zone_slot);
  Node open = forest_.forget(forest_.intersect(a_.reachable(), forest_.intersect(mobile, wanted)),
                             a_.slots_outside(forest_.slot_list(slots)));
  std::vector<int> changing = slots;
  changing.push_back(a_.control_slot);
  Steps walks;
  for (const Hands hands : {Hands::empty, Hands::any}) {
    for (const Node step : steps[number(hands)])
      walks[number(hands)].push_back(forest_.changing_only(step, changing));
  }
  std::array there{a_.backward(walks[0]), a_.backward(walks[1])};
  Saturation back(forest_, walks[number(Hands::any)]);
  for (std::map<int, int> counts; open != Node::empty && !forest_.is_spent();) {
    const std::vector<int> values = forest_.any_state(open);
    Position& position = positions_.emplace_back();
    Node states = Node::all;
    for (const int slot : slots) {
      position.values.emplace_back(slot, values[slot]);
      states = forest_.intersect(states, forest_.holding(slot, values[slot], values[slot] + 1));
    }
    const int zone = values[a_.zone_slot];
    const bool is_last = ++counts[zone] == most_in_a_zone;
    open = forest_.subtract(open, is_last ? forest_.holding(a_.zone_slot, zone, zone + 1) : states);
    position.rooms = forest_.intersect(a_.rooms_of(states), seen_from(position, a_.invariants.rooms));
    states = forest_.intersect(states, mobile);
    position.leading_there = {there[0].closure(states), there[1].closure(states)};
    position.leading_back = back.closure(states);
  }
}

// The states that are in the set once the player has gone to the position.
Node Fetching::seen_from(const Position& position, Node set) {
  for (const auto& [slot, value] : position.values) set = forest_.cofactor(set, slot, value);
  return set;
}

// Where some move surely brings the item into hand or onto the floor, ends in `after`, and changes nothing
// else.
Node Fetching::sure_guard(Encoder& reader, const LooseItem& item, Location to, Node after) {
  Node guard = Node::empty;
  for (const Transition& transition : model_.transitions) {
    const Update* update = transition.action ? transition.update_of(item.variable) : nullptr;
    if (update == nullptr || !comes_loose(model_, transition, *update) ||
        a_.moves_coarse_item(transition, item.item) ||
        model_.terms.constant_value(update->value).value_or(number(Location::nowhere)) != number(to))
      continue;
    const Node step = forest_.changing_only(a_.sure_step(reader, transition),
                                            {a_.control_slot, a_.encoder.slot_of(item.variable)});
    guard = forest_.unite(guard, a_.preimage(forest_.intersect(after, a_.idling.to_prompt), step));
  }
  return guard;
}

// The states from which the player can go to a room in which the guard holds, make this change, and come back.
Node Fetching::on_a_round_trip(Node guard, Hands hands, Node change) {
  std::map<Node, Node> trips;  // by the guard that they come to; each is a room with the states that it suits
  for (const Position& position : positions_) {
    const Node returns = a_.preimage(position.leading_back, change);
    const Node states = forest_.intersect(position.leading_there[number(hands)], returns);
    Node& alike = trips[seen_from(position, guard)];
    alike = forest_.unite(alike, forest_.intersect(position.rooms, states));
  }
  Node can = Node::empty;
  for (const auto& [seen, alike] : trips)
    can = forest_.unite(can, forest_.forget(forest_.intersect(seen, alike), forest_.slot_list({a_.room_slot})));
  return can;
}

Node Fetching::can_put_down(const LooseItem& item) {
  const Node is_loose = a_.encoder.is(item.variable, item.taken());
  const Node drops = forest_.cofactor(sure_guard(*a_.any_hands, item, Location::nowhere, is_loose),
                                      a_.encoder.slot_of(item.variable), item.in_hand());
  const Node can = on_a_round_trip(forest_.for_all(drops, a_.count_slots()), Hands::any);
  return forest_.subtract(Node::all, forest_.subtract(is_loose, can));
}

// Each location with the states in which the item may lie there, if it is loose.
Node Fetching::possible_locations(const LooseItem& item) {
  if (const auto known = possible_locations_.find(item.item); known != possible_locations_.end())
    return known->second;
  const Node has_been_taken =
      forest_.unite(a_.encoder.is(item.variable, number(Location::carried)),
                    a_.encoder.is_between(item.variable, item.first_group(), item.in_hand()));
  const Node near = a_.rooms_of(forest_.intersect(a_.reachable(), has_been_taken));
  const Node all_but_room = a_.slots_outside(forest_.slot_list({a_.room_slot}));
  Node locations = Node::empty;
  for (const Transition& transition : model_.transitions) {
    const Update* update = transition.update_of(item.variable);
    if (update == nullptr || !comes_loose(model_, transition, *update)) continue;
    Node rooms = forest_.forget(a_.with_rooms(a_.encoder.may_hold(transition.guard)), all_but_room);
    if (!transition.writes(model_.world->player.here)) rooms = forest_.intersect(rooms, near);
    const auto location = model_.terms.constant_value(update->value);
    if (location && rooms != Node::empty)
      locations = forest_.unite(locations, lies_at(a_, static_cast<Location>(*location)));
    if (!location) locations = forest_.unite(locations, moved_to_item_slot(a_, rooms));
  }
  return possible_locations_[item.item] = forest_.intersect(locations, visited_);
}

// Each location with the states in which the item can surely be taken from there, with a hand free.
Node Fetching::takes(const LooseItem& item) {
  if (const auto known = takes_.find(item.item); known != takes_.end()) return known->second;
  Forest::Builder location(forest_, level_before(a_.item_slot));
  for (int value = 0; value < item.first_group(); ++value) location.add(value + 1, forest_.leaf(value));
  Encoder reader = *a_.any_hands;
  reader.substitute(item.variable, location.finish());
  const Node guard = sure_guard(reader, item, Location::carried, Node::all);
  const auto limit = model_.world->carry;
  const Node is_full =
      limit ? a_.encoder.is_between(model_.held, *limit, model_.bounds[model_.held].high) : Node::empty;
  return takes_[item.item] = forest_.for_all(forest_.unite(guard, is_full), a_.count_slots());
}

// An item in a loose bag is taken out once that bag is in hand, which `has_bags` allows.
Node Fetching::sure_locations(const LooseItem& item, Hands hands, Node has_bags) {
  const Node taking = a_.encoder.becomes(item.variable, item.taken());
  Node can = on_a_round_trip(takes(item), hands, taking);
  for (const LooseItem* bag : bags_) {
    if (bag == &item || !item.covers(number(location_of(bag->item)))) continue;
    const Node unpacks = forest_.cofactor(forest_.intersect(takes(item), lies_at(a_, location_of(bag->item))),
                                          a_.encoder.slot_of(bag->variable), bag->in_hand());
    const Node has_bag = forest_.intersect(a_.encoder.is(bag->variable, bag->taken()), has_bags);
    can = forest_.unite(
        can, forest_.intersect(on_a_round_trip(unpacks, Hands::any, taking), has_bag));
  }
  return can;
}

// Bags may be in each other, but none is in itself. So by induction from the outermost, each can be fetched
// if each can be once the one around it is.
Node Fetching::can_fetch_bags(Hands hands) {
  if (const auto known = can_fetch_bags_.find(hands); known != can_fetch_bags_.end()) return known->second;
  Node can = Node::all;
  for (const LooseItem* bag : bags_) {
    const Node stuck = with_obstacles(*bag, bag->taken(), sure_locations(*bag, hands, Node::all));
    can = forest_.subtract(can, forest_.intersect(a_.encoder.is(bag->variable, bag->taken()), stuck));
  }
  return can_fetch_bags_[hands] = can;
}

// The states in which the group has a location that is possible and not sure.
Node Fetching::with_obstacles(const LooseItem& item, int value, Node sure) {
  std::vector<Range> ranges;
  for (const auto [low, high] : item.locations_in({value, value}))
    ranges.push_back({static_cast<int>(low), static_cast<int>(high) + 1, Node::all});
  const Node group = forest_.from_ranges(level_before(a_.item_slot), std::move(ranges));
  return forest_.cut_from(forest_.subtract(forest_.intersect(possible_locations(item), group), sure),
                          a_.item_slot);
}

Node Fetching::sure_locations(const LooseItem& item, Hands hands) {
  const auto key = std::pair(item.item, hands);
  if (const auto known = sure_locations_.find(key); known != sure_locations_.end()) return known->second;
  const Node found = sure_locations(item, hands, can_fetch_bags(hands));
  return sure_locations_[key] = found;
}

Node Fetching::can_fetch(const LooseItem& item, int value, Hands hands) {
  const auto key = std::tuple(item.item, value, hands);
  if (const auto known = can_fetch_.find(key); known != can_fetch_.end()) return known->second;
  Node stuck = with_obstacles(item, value, sure_locations(item, hands));
  stuck = forest_.cofactor(a_.cofactor(stuck, Control::prompt), a_.encoder.slot_of(item.variable), value);
  Node can = a_.simplified(forest_.subtract(Node::all, stuck));
  // It is asked beside other items that are to be in hand, and those are still loose.
  const std::vector<bool> is_read = forest_.support(can);
  for (const LooseItem& other : a_.loose_items) {
    const int slot = a_.encoder.slot_of(other.variable);
    if (!other.is_coarse() || !is_read[slot]) continue;
    const Node in_hand = a_.encoder.is(other.variable, other.in_hand());
    can = forest_.unite(forest_.subtract(can, in_hand),
                        forest_.intersect(in_hand, forest_.cofactor(can, slot, other.taken())));
  }
  return can_fetch_[key] = can;
}

}  // namespace faden::check
