#pragma once

#include <optional>
#include <vector>

#include "check/symbolic/search.hpp"
#include "check/symbolic/zones.hpp"

namespace faden::check {

// An over-approximation of the story: it has a step wherever *some* state that an abstract one stands for may
// make it. Walking within a zone, and picking up or putting down a coarse item, are no steps at all.
class Abstraction : public Encoding {
 public:
  Abstraction(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
              Budget limit);

  // The abstract states that stand for some state of the set, and for no other.
  Node with_some(Node set) { return without_details(with_rooms(set)); }
  Node with_only(Node set) { return forest.subtract(care_, with_some(forest.subtract(Node::all, set))); }
  // As `with_only`, but it keeps the details above the room.
  Node whatever_the_room(Node set);
  Node with_rooms(Node states);
  Node in_own_zone(Node set) { return forest.intersect(set, zone_rooms_); }
  const std::vector<std::set<Location>>& zones() const { return rooms_by_zone_; }
  // The rooms of the zones that these abstract states are in.
  Node rooms_of(Node states);

  // The abstract pairs that a step makes in some room of the zone, and in each. Waiting is left out.
  Node in_some_room(Node step, std::size_t transition);
  Node in_each_room(Node step);
  // The pairs that it makes however many things are in hand.
  Node for_any_count(Node step);
  // A transition's step as a whole move from the prompt, which waits for it if it is part of a turn.
  Node as_move(std::size_t transition, Node step);

  // The step with the long counts of its block made at once, if the block is relaxed and can be repeated.
  Node accelerated(std::size_t transition, Node step);

  // The transitions that are steps of the abstraction. The others do what waiting does, or nothing.
  const std::vector<std::size_t>& deeds() const { return deeds_; }
  Node step(std::size_t transition) const { return steps_[transition]; }
  Node relation(std::size_t transition) const { return relations_[transition]; }
  // With the pairs that change nothing.
  Node whole_relation(std::size_t transition);
  // The step with the zone written in place of the room, from the states that the invariant allows.
  Node with_zones(Node step);
  const Relations& relations() const { return all_relations_; }
  Node waiting() const { return waiting_; }
  // What any abstract state can do: wait, and what relaxed timing allows.
  const std::vector<Node>& freedoms() const { return freedoms_; }

  Node first_state() { return with_some(first_details()); }
  Node reachable();
  Node following(Node states, Node within = Node::all);
  // Those of the `states` that play reaches inside `within`, if no light of a relaxed block burns out and no
  // `avoided` command is made in its rooms.
  Node reached_with_fuel(Node states, Node within, const std::map<Action, Node>& avoided);
  bool has_fuel();
  // The abstract states among `within` from which the target can be reached inside it.
  Node leading_to(Node target, Node within);
  // A smaller set that has the same reachable states.
  Node simplified(Node states);
  // A rough count of the real states.
  double state_count(Node states);

  // The real states that these abstract ones stand for.
  Target target(Node states, Groups extent = Groups::whole);

  std::optional<Encoder> any_hands;  // a sure one
  Invariants invariants;
  Idling idling{};

 private:
  void form_zones();
  Node with_shortcut(std::size_t transition, Node relation, Node rooms = Node::all);
  Node without_hands(Node step);
  Node without_details(Node node) { return timed.merged(forest.cut_from(node, room_slot), Quantifier::some); }
  Node for_some_count(Node step);
  Node in_each(Node step, Node details, int first_slot);
  Node without_waiting(Node relation);
  Node without_burning_out(const Transition& transition, Node relation);
  bool ends_quietly(std::size_t transition);
  bool can_wait_whatever(VarId variable);

  std::vector<int> zones_;  // by location
  std::vector<std::set<Location>> rooms_by_zone_;
  Node zone_rooms_ = Node::all;
  Node with_rooms_ = Node::all;  // each abstract state with each room that it allows
  Node care_ = Node::all;        // the abstract states that allow any
  Node waiting_ = Node::empty;
  Node idle_steps_ = Node::all;  // with their room
  std::vector<Node> steps_;
  std::vector<Node> relations_;
  std::vector<std::size_t> deeds_;
  std::vector<Node> freedoms_;
  Relations all_relations_;
  std::map<std::size_t, bool> ends_quietly_;
  bool needs_shortcuts_ = false;
  std::optional<Node> reachable_;
  std::optional<Search> forward_;
  std::optional<Search> backward_;
};

}  // namespace faden::check
