#include "check/symbolic/possible_locations.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// The set, with what it says of the room said of the item's location instead.
Node moved_to_item_slot(Abstraction& a, Node set) {
  Forest::Builder moved(a.forest, level_before(a.item_slot));
  for (const Edge& edge : a.forest.edges(set, level_before(a.room_slot))) moved.add(edge.end, edge.child);
  return moved.finish();
}

bool puts_from_afar(const Model& model, const Transition& transition) {
  return model.is_verb(transition, Builtin::put) &&
         std::ranges::any_of(transition.updates, [&](const Update& update) {
           const ItemId moved = model.item_located_by(update.variable);
           const ItemId holder = holder_at(
               *model.world, static_cast<Location>(model.terms.constant_value(update.value).value_or(0)));
           return moved != Noun::none && holder != Noun::none && holder != transition.action->noun2 &&
                  (model.can_be_held[holder] || model.is_holder[moved]);
         });
}

}  // namespace

PossibleLocations::PossibleLocations(Abstraction& abstraction)
    : a_(abstraction), model_(a_.model), forest_(a_.forest), writers_(a_.room_slot) {
  if (a_.loose_items.empty()) return;
  for (const Node relation : a_.relations().steps) {
    for (const Node node : forest_.nodes_of(relation)) {
      const int slot = forest_.slot_of(node);
      if (slot >= 0 && forest_.level_of(node) == level_after(slot)) writers_[slot].insert(relation);
    }
  }
  after_visit_ = after_visits();
  visited_ = moved_to_item_slot(a_, a_.invariants.visited);
  for (const auto& [holder, states] : a_.invariants.holders)
    visited_ = forest_.unite(visited_, forest_.intersect(a_.item_lies_at(location_of(holder)), states));
  bags_stay_near_ = std::ranges::none_of(model_.transitions,
                                         [&](const Transition& one) { return puts_from_afar(model_, one); });
}

// What the steps that write the slot do to it, whatever else they do.
Node PossibleLocations::changes_of(int slot, const std::function<Node(Node)>& restricted) {
  const Node others = a_.slots_outside(forest_.slot_list({slot}));
  Node changes = Node::empty;
  for (const Node relation : writers_[slot])
    changes = forest_.unite(changes, forest_.forget(restricted(relation), others));
  return changes;
}

// Each variable by itself: the values that it has in the room, and all that it can change to.
Node PossibleLocations::after_visits() {
  const std::vector<Node> usual = forest_.values_by_slot(a_.reachable());
  std::map<int, Node> changes;
  for (const int slot : a_.state_slots()) {
    const auto restricted = [&](Node relation) {
      return slot == a_.zone_slot ? forest_.combine(a_.reachable(), relation) : relation;
    };
    if (slot != a_.control_slot) changes[slot] = changes_of(slot, restricted);
  }
  Forest::Builder rooms(forest_, level_before(a_.room_slot));
  for (const Edge& edge : forest_.edges(a_.with_rooms(Node::all), level_before(a_.room_slot))) {
    const Node there = forest_.intersect(a_.reachable(), edge.child);
    std::vector<Node> values = forest_.values_by_slot(there);
    Node later = there == Node::empty ? there : Node::all;
    for (const auto& [slot, change] : changes) {
      Node& own = values[slot];
      for (Node known = Node::empty; own != known;) {
        known = own;
        own = forest_.unite(known, a_.image(known, change));
      }
      if (forest_.subtract(usual[slot], own) != Node::empty) later = forest_.intersect(own, later);
    }
    rooms.add(edge.end, later);
  }
  return rooms.finish();
}

// Each room with the zones that the player can get to from there, while the item is in hand or loose.
Node PossibleLocations::rooms_since_taken(const LooseItem& item) {
  const auto [entry, is_new] = rooms_since_taken_.try_emplace(item.item);
  if (!is_new) return entry->second;
  const Node is_taken =
      forest_.unite(a_.encoder.is(item.variable, number(Location::carried)),
                    a_.encoder.is_between(item.variable, item.first_group(), item.in_hand()));
  const auto while_taken = [&](Node relation) {
    if (forest_.support(relation)[a_.encoder.slot_of(item.variable)])
      relation = forest_.combine(a_.preimage(is_taken, relation, is_taken), relation);
    return forest_.combine(a_.reachable(), relation);
  };
  Saturation later(forest_, std::array{changes_of(a_.zone_slot, while_taken)});
  const Node zones = forest_.values_by_slot(forest_.intersect(a_.reachable(), is_taken))[a_.zone_slot];
  Forest::Builder rooms(forest_, level_before(a_.room_slot));
  for (const Edge& edge : forest_.edges(a_.in_own_zone(zones), level_before(a_.room_slot)))
    rooms.add(edge.end, later.closure(edge.child, zones));
  return entry->second = rooms.finish();
}

// The states in which the location has been in one of the places, each of which has its states.
Node PossibleLocations::was_near(Location location, const Table<PlaceId, Node>& places, int depth) {
  if (const std::optional<PlaceId> place = place_at(*model_.world, location)) return places[*place];
  if (location == Location::nowhere) return Node::empty;
  const ItemId holder = holder_at(*model_.world, location);
  if (holder == Noun::none || model_.can_be_held[holder] || depth == 0) return Node::all;
  Node states = Node::empty;
  for (int outer = 0; outer < std::ssize(model_.locations[holder]); ++outer) {
    if (model_.locations[holder][outer])
      states = forest_.unite(states, was_near(Location{outer}, places, depth - 1));
  }
  return states;
}

// Or else the player has put it back there.
bool PossibleLocations::has_never_moved_if_at_start(const LooseItem& bag) const {
  const Value first = a_.start[bag.variable];
  return Location{first} != Location::nowhere &&
         std::ranges::none_of(model_.transitions, [&](const Transition& one) {
           const Update* update = one.update_of(bag.variable);
           if (update == nullptr || comes_loose(model_, one, *update)) return false;
           const Bounds values = model_.terms.bounds(update->value);
           return values.low <= first && first <= values.high;
         });
}

// A bag that was left before the item could be had does not hold it. One that does lies where the player has
// been since, to put the item in or to leave the bag.
Node PossibleLocations::of_its_bag(const LooseItem& item) {
  const auto [entry, is_new] = of_bags_.try_emplace(item.item, Node::all);
  if (!is_new || !bags_stay_near_ || a_.coarse_bags().empty()) return entry->second;
  const Node rooms = rooms_since_taken(item);
  Table<PlaceId, Node> places(model_.world->places.size());
  for (int room = 0; room < item.first_group(); ++room) {
    if (const auto place = place_at(*model_.world, Location{room}))
      places[*place] = forest_.unite(places[*place], forest_.cofactor(rooms, a_.room_slot, room));
  }
  constexpr int most_holders = 2;
  Forest::Builder by_location(forest_, level_before(a_.item_slot));
  for (int location = 0; location < item.first_group(); ++location)
    by_location.add(location + 1, was_near(Location{location}, places, most_holders));
  Node locations = by_location.finish();
  for (const LooseItem* bag : a_.coarse_bags()) {
    if (!has_never_moved_if_at_start(*bag)) continue;
    const Value first = a_.start[bag->variable];
    const Node in_unmoved =
        forest_.intersect(a_.item_lies_at(location_of(bag->item)), a_.encoder.is(bag->variable, first));
    locations = forest_.subtract(
        locations, forest_.subtract(in_unmoved, forest_.cofactor(locations, a_.item_slot, first)));
  }
  return entry->second = locations;
}

Node PossibleLocations::of(const LooseItem& item) {
  const auto [entry, is_new] = of_items_.try_emplace(item.item);
  if (!is_new) return entry->second;
  const Node all_but_room = a_.slots_outside(forest_.slot_list({a_.room_slot}));
  Node locations = Node::empty;
  for (const Transition& transition : model_.transitions) {
    const Update* update = transition.update_of(item.variable);
    if (update == nullptr || !comes_loose(model_, transition, *update)) continue;
    Node rooms = forest_.forget(a_.with_rooms(a_.encoder.may_hold(transition.guard)), all_but_room);
    if (!transition.writes(model_.world->player.here))
      rooms = forest_.intersect(rooms, rooms_since_taken(item));
    rooms = forest_.intersect(rooms, after_visit_);
    const auto location = model_.terms.constant_value(update->value);
    locations = forest_.unite(locations,
                              location ? forest_.intersect(a_.item_lies_at(static_cast<Location>(*location)),
                                                           forest_.cut_from(rooms, a_.room_slot))
                                       : moved_to_item_slot(a_, rooms));
  }
  for (const LooseItem* bag : a_.coarse_bags())
    locations = forest_.subtract(locations,
                                 forest_.subtract(a_.item_lies_at(location_of(bag->item)), of_its_bag(item)));
  return entry->second = forest_.intersect(locations, visited_);
}

}  // namespace faden::check
