#include "check/symbolic/fetching.hpp"

#include <algorithm>
#include <climits>

namespace faden::check {
namespace {

// Leaving positions out only makes less sure, so a zone does not get one for each setting of many levers.
constexpr int most_in_a_zone = 12;

}  // namespace

Fetching::Fetching(Abstraction& abstraction, Stuttering& stuttering, Node mobile, const Steps& steps)
    : a_(abstraction), stuttering_(stuttering), model_(a_.model), forest_(a_.forest), possible_(a_) {
  if (a_.loose_items.empty()) return;
  spare_hands_ = a_.coarse_bags().empty() ? 0 : 1;
  std::set<int> slots;
  for (const VarId variable : walking_variables(model_)) slots.insert(a_.encoder.slot_of(variable));
  std::erase_if(slots, [&](int slot) { return slot == hidden || a_.timed.has(slot); });
  add_positions({slots.begin(), slots.end()}, Node::all, INT_MAX, mobile, steps);
  // A trip may also pass someone who takes a thing and hands it back.
  std::set<int> with_things = slots;
  for (const Transition& transition : model_.transitions) {
    for (const LooseItem& item : a_.loose_items) {
      if (model_.is_verb(transition, Builtin::go) && !item.is_coarse() && transition.writes(item.variable))
        with_things.insert(a_.encoder.slot_of(item.variable));
    }
  }
  spare_hands_ += static_cast<int>(with_things.size() - slots.size());
  if (with_things != slots)
    add_positions({with_things.begin(), with_things.end()}, Node::all, most_in_a_zone, mobile, steps);
  if (std::ranges::includes(slots, a_.invariants.reversible)) return;
  // A trip may also row a boat or wait for the tide. It is enough to arrive with the clocks set back.
  slots.insert(a_.invariants.reversible.begin(), a_.invariants.reversible.end());
  Node set_back = Node::all;
  for (const Block& block : model_.blocks) {
    const auto is_changed = [&](const Clock& clock) {
      return slots.contains(a_.encoder.slot_of(clock.variable));
    };
    for (const Clock& clock :
         std::ranges::any_of(block.clocks, is_changed) ? block.clocks : std::vector<Clock>{}) {
      slots.insert(a_.encoder.slot_of(clock.variable));
      set_back = forest_.intersect(set_back, a_.encoder.is(clock.variable, model_.first_count(clock)));
    }
    slots.erase(hidden);
  }
  add_positions({slots.begin(), slots.end()}, set_back, most_in_a_zone, mobile, steps);
}

void Fetching::add_positions(std::vector<int> slots, Node wanted, int most, Node mobile, const Steps& steps) {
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
    const bool is_last = ++counts[zone] == most;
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
    const Update* update = transition.is_command() ? transition.update_of(item.variable) : nullptr;
    if (update == nullptr || !comes_loose(model_, transition, *update) ||
        a_.moves_coarse_item(transition, item.item) ||
        model_.terms.constant_value(update->value).value_or(number(Location::nowhere)) != number(to))
      continue;
    const Node step = forest_.changing_only(a_.timed_step(reader, transition),
                                            {a_.control_slot, a_.encoder.slot_of(item.variable)});
    guard = forest_.unite(guard, a_.preimage(forest_.intersect(after, a_.idling.to_prompt), step));
  }
  return guard;
}

// The states from which the player can go to a room in which the guard holds, make this change, and come
// back.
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
    can =
        forest_.unite(can, forest_.forget(forest_.intersect(seen, alike), forest_.slot_list({a_.room_slot})));
  return can;
}

Node Fetching::can_put_down(const LooseItem& item) {
  const Node is_loose = a_.encoder.is(item.variable, item.taken());
  const Node drops = forest_.cofactor(sure_guard(*a_.any_hands, item, Location::nowhere, is_loose),
                                      a_.encoder.slot_of(item.variable), item.in_hand());
  const Node can =
      on_a_round_trip(a_.timed.merged(forest_.for_all(drops, a_.count_slots()), Quantifier::all), Hands::any);
  return forest_.subtract(Node::all, forest_.subtract(is_loose, can));
}

// Each location with the states in which the item can surely be taken from there, with a hand free.
Node Fetching::takes(const LooseItem& item) {
  if (const auto known = takes_.find(item.item); known != takes_.end()) return known->second;
  Forest::Builder location(forest_, level_before(a_.item_slot));
  for (int value = 0; value < item.first_group(); ++value) location.add(value + 1, forest_.leaf(value));
  const Node lies = location.finish();
  const auto limit = model_.world->carry;
  const Node is_full =
      limit ? a_.encoder.is_between(model_.held, *limit, model_.bounds[model_.held].high) : Node::empty;
  const auto guard = [&](Encoder reader) {
    reader.substitute(item.variable, lies);
    return forest_.for_all(forest_.unite(sure_guard(reader, item, Location::carried, Node::all), is_full),
                           a_.count_slots());
  };
  Node sure = a_.timed.merged(guard(*a_.any_hands), Quantifier::all);
  if (!a_.timed.empty()) {
    const Node at_times = guard(stuttering_.with_lids_opened());
    const Node timed = forest_.intersect(
        forest_.subtract(at_times, a_.timed.merged(at_times, Quantifier::all)), possible_.of(item));
    const Node locations = forest_.forget(timed, a_.slots_outside(forest_.slot_list({a_.item_slot})));
    sure = forest_.unite(sure, stuttering_.leading_to(forest_.intersect(locations, at_times)));
  }
  return takes_[item.item] = sure;
}

// An item in a loose bag is taken out once that bag is in hand, which `has_bags` allows.
Node Fetching::sure_locations(const LooseItem& item, Hands hands, Node has_bags) {
  const Node taking = a_.encoder.becomes(item.variable, item.taken());
  Node can = on_a_round_trip(takes(item), hands, taking);
  for (const LooseItem* bag : a_.coarse_bags()) {
    if (bag == &item || !item.covers(number(location_of(bag->item)))) continue;
    const Node unpacks =
        forest_.cofactor(forest_.intersect(takes(item), a_.item_lies_at(location_of(bag->item))),
                         a_.encoder.slot_of(bag->variable), bag->in_hand());
    const Node has_bag = forest_.intersect(a_.encoder.is(bag->variable, bag->taken()), has_bags);
    can = forest_.unite(can, forest_.intersect(on_a_round_trip(unpacks, Hands::any, taking), has_bag));
  }
  return can;
}

// Bags may be in each other, but none is in itself. So by induction from the outermost, each can be fetched
// if each can be once the one around it is.
Node Fetching::can_fetch_bags(Hands hands, Node locations) {
  if (const auto known = can_fetch_bags_.find({hands, locations}); known != can_fetch_bags_.end())
    return known->second;
  Node can = Node::all;
  for (const LooseItem* bag : a_.coarse_bags()) {
    const Node harmless =
        forest_.unite(sure_locations(*bag, hands, Node::all), forest_.subtract(Node::all, locations));
    can = forest_.subtract(can, forest_.intersect(a_.encoder.is(bag->variable, bag->taken()),
                                                  with_obstacles(*bag, bag->taken(), harmless)));
  }
  return can_fetch_bags_[{hands, locations}] = can;
}

// The states in which the group has a location that is possible and not sure.
Node Fetching::with_obstacles(const LooseItem& item, int value, Node sure) {
  std::vector<Range> ranges;
  for (const auto [low, high] : item.locations_in({value, value}))
    ranges.push_back({static_cast<int>(low), static_cast<int>(high) + 1, Node::all});
  const Node group = forest_.from_ranges(level_before(a_.item_slot), std::move(ranges));
  return forest_.cut_from(forest_.subtract(forest_.intersect(possible_.of(item), group), sure), a_.item_slot);
}

Node Fetching::sure_locations(const LooseItem& item, Hands hands) {
  const auto key = std::pair(item.item, hands);
  if (const auto known = sure_locations_.find(key); known != sure_locations_.end()) return known->second;
  const Node found = sure_locations(item, hands, can_fetch_bags(hands, possible_.of_its_bag(item)));
  return sure_locations_[key] = found;
}

Node Fetching::can_fetch(const LooseItem& item, int value, Hands hands) {
  const auto key = std::tuple(item.item, value, hands);
  if (const auto known = can_fetch_.find(key); known != can_fetch_.end()) return known->second;
  Node stuck = with_obstacles(item, value, sure_locations(item, hands));
  stuck = forest_.cofactor(a_.cofactor(stuck, Control::prompt), a_.encoder.slot_of(item.variable), value);
  Node can = a_.simplified(forest_.subtract(Node::all, stuck));
  // It is asked beside other items that are to be in hand, and those are still loose.
  for (const LooseItem* other : a_.items_read_by(can)) {
    if (!other->is_coarse()) continue;
    const Node in_hand = a_.encoder.is(other->variable, other->in_hand());
    const Node if_loose = forest_.cofactor(can, a_.encoder.slot_of(other->variable), other->taken());
    can = forest_.unite(forest_.subtract(can, in_hand), forest_.intersect(in_hand, if_loose));
  }
  return can_fetch_[key] = can;
}

}  // namespace faden::check
