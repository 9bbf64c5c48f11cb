#include "check/symbolic/zones.hpp"

#include <algorithm>
#include <numeric>

namespace faden::check {
namespace {

// By the two rooms: the abstract states in which a move surely leads from one to the other.
using Ways = std::map<std::pair<int, int>, Node>;

Node for_any_count(Encoding& e, Node set) { return e.forest.for_all(set, e.count_slots()); }

Ways find_ways(Encoding& e, Encoder& sure, const Idling& idling) {
  Forest& forest = e.forest;
  Ways ways;
  for (const Transition& transition : e.model.transitions) {
    const Update* update = transition.update_of(e.model.world->player.here);
    if (!transition.action || update == nullptr || e.moves_coarse_item(transition)) continue;
    const Node step = forest.changing_only(e.sure_step(sure, transition), {e.control_slot, e.room_slot});
    const Node sources = for_any_count(e, e.preimage(idling.to_prompt, step));
    int room = 0;
    for (const Edge& edge : forest.edges(sources, level_before(e.room_slot))) {
      for (; edge.child != Node::empty && room < edge.end; ++room) {
        const Node target = forest.cofactor(sure.function(update->value), e.room_slot, room);
        if (forest.level_of(target) >= 0 || target == Node::unknown) continue;
        Node& way = ways[{room, static_cast<int>(forest.value_of(target))}];
        way = forest.unite(way, edge.child);
      }
      room = edge.end;
    }
  }
  return ways;
}

// Joins zones for as long as two have ways to each other in all states in which the player may be in either.
class ZoneMerger {
 public:
  ZoneMerger(Encoding& e, const Invariants& invariants, const Idling& idling, Ways ways)
      : forest_(e.forest), invariant_(invariants.states), ways_(std::move(ways)) {
    const Node can_walk = forest_.intersect(e.takes_verbs(), idling.can_wait);
    for (int room = 0; room < forest_.size_of(e.room_slot); ++room) {
      zones_.push_back(room);
      allowed_.push_back(forest_.cofactor(invariants.rooms, e.room_slot, room));
      held_up_.push_back(forest_.subtract(allowed_.back(), forest_.cofactor(can_walk, e.room_slot, room)));
    }
    for (auto& [rooms, way] : ways_) way = forest_.intersect(way, allowed_[rooms.first]);
  }

  std::vector<int> run() {
    while (merge_pairs() && !forest_.is_spent()) {
    }
    return zones_;
  }

 private:
  bool are_connected(int one, int other) {
    const auto back = ways_.find({other, one});
    if (back == ways_.end()) return false;
    const Node both = forest_.intersect(allowed_[one], allowed_[other]);
    const Node connected = forest_.subtract(forest_.intersect(ways_.at({one, other}), back->second),
                                            forest_.unite(held_up_[one], held_up_[other]));
    const Node held_up = forest_.intersect(held_up_[one], held_up_[other]);
    const Node apart = forest_.subtract(both, forest_.unite(connected, held_up));
    return forest_.intersect(apart, invariant_) == Node::empty;
  }

  // Each zone joins one other at most, and takes the lower number. False if none does.
  bool merge_pairs() {
    std::vector<int> joined(zones_.size());
    std::iota(joined.begin(), joined.end(), 0);
    std::set<int> changed;
    for (const auto& [pair, way] : ways_) {
      const auto [one, other] = pair;
      if (one >= other || changed.contains(one) || changed.contains(other) || !are_connected(one, other))
        continue;
      joined[other] = one;
      allowed_[one] = forest_.unite(allowed_[one], allowed_[other]);
      held_up_[one] = forest_.unite(held_up_[one], held_up_[other]);
      changed.insert({one, other});
    }
    Ways ways;
    for (const auto& [pair, way] : ways_) {
      Node& united = ways[{joined[pair.first], joined[pair.second]}];
      united = forest_.unite(united, way);
    }
    ways_ = std::move(ways);
    for (int& zone : zones_) zone = joined[zone];
    return !changed.empty();
  }

  Forest& forest_;
  Node invariant_;
  Ways ways_;                  // between zones
  std::vector<int> zones_;     // by room; a zone has the number of its first room
  std::vector<Node> allowed_;  // by zone: the states in which the invariant allows one of its rooms
  std::vector<Node> held_up_;  // by zone: those in which the player cannot wait in one of its rooms
};

Idling find_idling(Encoding& e, Encoder& sure) {
  Forest& forest = e.forest;
  std::vector<Node> steps = timing_relations(e.model, forest, sure, e.precision.relaxed);
  steps.resize(steps.size() + e.model.phases.size());
  const auto by_control = std::span(steps).last(e.model.phases.size());
  for (const Transition& transition : e.model.transitions) {
    if (transition.from == Control::prompt || transition.from == Control::opening ||
        e.moves_coarse_item(transition))
      continue;
    Node& step = by_control[number(transition.from)];
    step = forest.unite(step, e.timed_step(sure, transition));
  }
  for (Node& step : steps)
    step = forest.changing_only(e.timed.merged(step, Quantifier::all), {e.control_slot});
  Idling idling{for_any_count(e, e.backward(steps).closure(e.at(Control::prompt))), Node::empty, Node::all};
  if (const auto first = e.model.after_waiting) {
    idling.after_waiting = for_any_count(e, Saturation(forest, steps).closure(e.at(*first)));
    idling.can_wait = e.cofactor(idling.to_prompt, *first);
  }
  return idling;
}

void open_free_lids(Encoding& e, Encoder& sure, const Idling& idling) {
  Forest& forest = e.forest;
  for (const FreeLid& lid : e.free_lids) {
    const Node is_open = sure.function(lid.open);
    sure.substitute(lid.open, Node::empty);
    Node opens = Node::empty;
    for (const Transition* opening : lid.openings)
      opens = forest.unite(opens, e.preimage(idling.to_prompt, e.sure_step(sure, *opening)));
    sure.substitute(lid.open, sure.select(for_any_count(e, opens), Node::all, is_open));
  }
}

}  // namespace

Zoning find_zoning(Encoding& e, std::span<const Node> steps) {
  Invariants invariants = find_invariants(e, steps);
  Encoder sure = e.sure_encoder();
  const Idling idling = find_idling(e, sure);
  open_free_lids(e, sure, idling);
  Ways ways = e.precision.merges_rooms ? find_ways(e, sure, idling) : Ways{};
  std::vector<int> zones = ZoneMerger(e, invariants, idling, std::move(ways)).run();
  std::map<int, int> numbers;
  for (int room = 0; room < std::ssize(zones); ++room) {
    const bool is_used = e.forest.cofactor(invariants.rooms, e.room_slot, room) != Node::empty;
    zones[room] = is_used ? numbers.try_emplace(zones[room], numbers.size()).first->second : hidden;
  }
  return {std::move(invariants), idling, std::move(sure), std::move(zones)};
}

std::vector<std::set<Location>> Zoning::rooms_by_zone() const {
  std::vector<std::set<Location>> rooms;
  for (int room = 0; room < std::ssize(zones); ++room) {
    if (zones[room] == std::ssize(rooms)) rooms.emplace_back();
    if (zones[room] != hidden) rooms[zones[room]].insert(Location{room});
  }
  return rooms;
}

}  // namespace faden::check
