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

// Leaving positions out only makes less sure, so a zone does not get one for each setting of many levers.
constexpr int most_in_a_zone = 12;

Node lies_at(Abstraction& a, Location location) {
  return a.forest.holding(a.item_slot, number(location), number(location) + 1);
}

}  // namespace

Node as_if_loose(Encoding& e, Node set, std::span<const LooseItem* const> items) {
  for (const LooseItem* item : items) {
    if (!item->is_coarse()) continue;
    const Node in_hand = e.encoder.is(item->variable, item->in_hand());
    const Node if_loose = e.forest.cofactor(set, e.encoder.slot_of(item->variable), item->taken());
    set = e.forest.unite(e.forest.subtract(set, in_hand), e.forest.intersect(in_hand, if_loose));
  }
  return set;
}

Fetching::Fetching(Abstraction& abstraction, Stuttering* stuttering, Node mobile, const Steps& steps)
    : a_(abstraction), stuttering_(stuttering), model_(a_.model), forest_(a_.forest) {
  for (const LooseItem& item : a_.loose_items) {
    if (item.is_coarse() && model_.is_holder[item.item]) bags_.push_back(&item);
  }
  spare_hands_ = bags_.empty() ? 0 : 1;
  visited_ = moved_to_item_slot(a_, a_.invariants.visited);
  for (const auto& [holder, states] : a_.invariants.holders)
    visited_ = forest_.unite(visited_, forest_.intersect(lies_at(a_, location_of(holder)), states));
  if (a_.loose_items.empty()) return;
  Forest::Builder later(forest_, level_before(a_.room_slot));
  for (const Edge& edge : forest_.edges(a_.with_rooms(Node::all), level_before(a_.room_slot)))
    later.add(edge.end, a_.ever_after(forest_.intersect(a_.reachable(), edge.child)));
  after_visit_ = later.finish();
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
  if (with_things != slots) add_positions({with_things.begin(), with_things.end()}, Node::all, most_in_a_zone, mobile, steps);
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

void Fetching::add_positions(std::vector<int> slots, Node wanted, int most, Node mobile,
                             const Steps& steps) {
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
  const Node can = on_a_round_trip(a_.timed.merged(forest_.for_all(drops, a_.count_slots()), Quantifier::all), Hands::any);
  return forest_.subtract(Node::all, forest_.subtract(is_loose, can));
}

// Each room with the zones in which the player may be, having been there and the item not been placed since.
Node Fetching::rooms_since_taken(const LooseItem& item) {
  const auto [entry, is_new] = rooms_since_taken_.try_emplace(item.item);
  if (!is_new) return entry->second;
  const Node has_been_taken =
      forest_.unite(a_.encoder.is(item.variable, number(Location::carried)),
                    a_.encoder.is_between(item.variable, item.first_group(), item.in_hand()));
  const Node states = forest_.intersect(a_.reachable(), has_been_taken);
  const Node zones = forest_.values_by_slot(states)[a_.zone_slot];
  Saturation later(forest_, std::array{a_.zone_changes(item.variable, has_been_taken)});
  Forest::Builder rooms(forest_, level_before(a_.room_slot));
  for (const Edge& edge : forest_.edges(a_.in_own_zone(zones), level_before(a_.room_slot)))
    rooms.add(edge.end, later.closure(edge.child, zones));
  return entry->second = rooms.finish();
}

// A bag that was left before the item could be had does not hold it. So one that does lies where the player has been
// since, either to put the item in or to leave the bag.
Node Fetching::where_its_bag_may_lie(const LooseItem& item) {
  const auto [entry, is_new] = bag_locations_.try_emplace(item.item, Node::all);
  if (!is_new) return entry->second;
  const World& world = *model_.world;
  for (const Transition& transition : model_.transitions) {
    for (const Update& update : model_.is_verb(transition, Builtin::put) ? transition.updates : std::vector<Update>{}) {
      const ItemId moved = model_.item_located_by(update.variable);
      const ItemId holder = holder_at(world, Location(model_.terms.constant_value(update.value).value_or(0)));
      const bool is_from_afar = moved != Noun::none && holder != Noun::none && holder != transition.action->noun2;
      if (is_from_afar && (model_.can_be_held[holder] || model_.is_holder[moved])) return Node::all;
    }
  }
  const Node near = rooms_since_taken(item);
  Table<PlaceId, Node> near_places(world.places.size());
  for (int room = 0; room < item.first_group(); ++room) {
    if (const auto place = place_at(world, Location{room}))
      near_places[*place] = forest_.unite(near_places[*place], forest_.cofactor(near, a_.room_slot, room));
  }
  const auto was_near = [&](const auto& self, Location location, int depth) -> Node {
    const ItemId holder = holder_at(world, location);
    const std::optional<PlaceId> place = place_at(world, location);
    if (place) return near_places[*place];
    if (location == Location::nowhere) return Node::empty;
    if (holder == Noun::none || model_.can_be_held[holder] || depth == 0) return Node::all;
    Node zones = Node::empty;
    for (int outer = 0; outer < item.first_group(); ++outer) {
      if (model_.locations[holder][outer]) zones = forest_.unite(zones, self(self, Location{outer}, depth - 1));
    }
    return zones;
  };
  Forest::Builder by_location(forest_, level_before(a_.item_slot));
  for (int location = 0; location < item.first_group(); ++location) by_location.add(location + 1, was_near(was_near, Location{location}, 2));
  Node locations = by_location.finish();
  // Nor is it, or a bag around it, in one that has never left such a location.
  for (const LooseItem* bag : bags_) {
    const Value first = a_.start[bag->variable];
    const auto puts_it_back = [&](const Transition& one) {
      const Update* update = one.update_of(bag->variable);
      const Bounds values = update != nullptr ? model_.terms.bounds(update->value) : Bounds{-1, -1};
      return values.low <= first && first <= values.high && !comes_loose(model_, one, *update);
    };
    if (Location{first} == Location::nowhere || std::ranges::any_of(model_.transitions, puts_it_back)) continue;
    const Node is_unmoved = forest_.intersect(lies_at(a_, location_of(bag->item)), a_.encoder.is(bag->variable, first));
    locations = forest_.subtract(locations, forest_.subtract(is_unmoved, forest_.cofactor(locations, a_.item_slot, first)));
  }
  return entry->second = locations;
}

// Each location with the states in which the item may lie there, if it is loose.
Node Fetching::possible_locations(const LooseItem& item) {
  if (const auto known = possible_locations_.find(item.item); known != possible_locations_.end())
    return known->second;
  const Node near = rooms_since_taken(item);
  const Node all_but_room = a_.slots_outside(forest_.slot_list({a_.room_slot}));
  Node locations = Node::empty;
  for (const Transition& transition : model_.transitions) {
    const Update* update = transition.update_of(item.variable);
    if (update == nullptr || !comes_loose(model_, transition, *update)) continue;
    Node rooms = forest_.forget(a_.with_rooms(a_.encoder.may_hold(transition.guard)), all_but_room);
    if (!transition.writes(model_.world->player.here)) rooms = forest_.intersect(rooms, near);
    rooms = forest_.intersect(rooms, after_visit_);
    const auto location = model_.terms.constant_value(update->value);
    if (location)
      locations = forest_.unite(locations, forest_.intersect(lies_at(a_, static_cast<Location>(*location)), forest_.cut_from(rooms, a_.room_slot)));
    if (!location) locations = forest_.unite(locations, moved_to_item_slot(a_, rooms));
  }
  for (const LooseItem* bag : bags_)
    locations = forest_.subtract(locations, forest_.subtract(lies_at(a_, location_of(bag->item)), where_its_bag_may_lie(item)));
  return possible_locations_[item.item] = forest_.intersect(locations, visited_);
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
    return forest_.for_all(forest_.unite(sure_guard(reader, item, Location::carried, Node::all), is_full), a_.count_slots());
  };
  Node sure = a_.timed.merged(guard(*a_.any_hands), Quantifier::all);
  if (stuttering_ != nullptr) {
    const Node at_times = guard(stuttering_->with_lids_opened());
    const Node timed = forest_.intersect(forest_.subtract(at_times, a_.timed.merged(at_times, Quantifier::all)), possible_locations(item));
    const Node locations = forest_.forget(timed, a_.slots_outside(forest_.slot_list({a_.item_slot})));
    sure = forest_.unite(sure, stuttering_->leading_to(forest_.intersect(locations, at_times)));
  }
  return takes_[item.item] = sure;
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
    can = forest_.unite(can, forest_.intersect(on_a_round_trip(unpacks, Hands::any, taking), has_bag));
  }
  return can;
}

// Bags may be in each other, but none is in itself. So by induction from the outermost, each can be fetched
// if each can be once the one around it is.
Node Fetching::can_fetch_bags(Hands hands, Node locations) {
  if (const auto known = can_fetch_bags_.find({hands, locations}); known != can_fetch_bags_.end()) return known->second;
  Node can = Node::all;
  for (const LooseItem* bag : bags_) {
    const Node harmless = forest_.unite(sure_locations(*bag, hands, Node::all), forest_.subtract(Node::all, locations));
    can = forest_.subtract(can, forest_.intersect(a_.encoder.is(bag->variable, bag->taken()), with_obstacles(*bag, bag->taken(), harmless)));
  }
  return can_fetch_bags_[{hands, locations}] = can;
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
  const Node found = sure_locations(item, hands, bags_.empty() ? Node::all : can_fetch_bags(hands, where_its_bag_may_lie(item)));
  return sure_locations_[key] = found;
}

Node Fetching::can_fetch(const LooseItem& item, int value, Hands hands) {
  const auto key = std::tuple(item.item, value, hands);
  if (const auto known = can_fetch_.find(key); known != can_fetch_.end()) return known->second;
  Node stuck = with_obstacles(item, value, sure_locations(item, hands));
  stuck = forest_.cofactor(a_.cofactor(stuck, Control::prompt), a_.encoder.slot_of(item.variable), value);
  const Node can = a_.simplified(forest_.subtract(Node::all, stuck));
  return can_fetch_[key] = as_if_loose(a_, can, a_.items_read_by(can));
}

}  // namespace faden::check
