#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "check/diagrams/saturation.hpp"
#include "check/diagrams/value_classes.hpp"
#include "check/diagrams/variable_order.hpp"
#include "check/symbolic/lids.hpp"
#include "check/symbolic/timing.hpp"

namespace faden::check {

// How close an abstraction keeps to the story.
struct Precision {
  Relaxed relaxed;
  TimedVariables timed{};
  std::optional<std::set<VarId>> seeds{};  // of the cone of influence; without them, all variables are in it
  Splits splits{};
  std::set<VarId> exact_lids{};   // these are never free
  std::vector<TermId> watched{};  // it keeps what these read, though that may not steer play
  bool hides_wanderers = true;    // that no action has any use for
  bool merges_rooms = true;
  bool is_concrete = false;  // it has no zones, loose items or free lids
  bool operator==(const Precision&) const = default;
};

// A model as diagrams, laid out for an abstraction. An *abstract state* has the story's variables, with the
// player's zone. The slots above those are *details*: the room, the number of things in hand, and the real
// location of one loose item. A concrete encoding has no details and no zone.
class Encoding {
 public:
  Encoding(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
           Budget limit);

  // Whether abstract states are real ones.
  bool is_exact() const { return is_exact_; }

  // For what works whatever the hidden variables are.
  Encoder sure_encoder();
  // The transition with details, as far as it may be made or is sure to.
  std::vector<Node> may_steps();
  Node timed_step(Encoder& reader, const Transition& transition) { return step(reader, transition, true); }
  // Where it is sure whatever the timed variables are.
  Node sure_step(Encoder& reader, const Transition& transition) {
    return timed.merged(timed_step(reader, transition), Quantifier::all);
  }
  Node first_details();
  // Whether it may take a coarse item out of the hands or put one in, which an abstract state does not show.
  bool moves_coarse_item(const Transition& transition, ItemId besides = Noun::none) const;

  Node at(Control control) { return encoder.is(model.control, number(control)); }
  Node place_is(const std::function<bool(const Place&)>& test);
  Node place_is(PlaceId place);
  // Where the player is asked for a command.
  Node takes_verbs();
  std::vector<const LooseItem*> items_read_by(Node node) const;
  std::vector<const LooseItem*> coarse_bags() const;
  Node item_lies_at(Location location) {
    return forest.holding(item_slot, number(location), number(location) + 1);
  }
  Node cofactor(Node node, Control control) { return forest.cofactor(node, control_slot, number(control)); }
  std::vector<int> state_slots() const;  // those below the details
  // The slot for the number of things in hand, as a `slot_list`.
  Node count_slots();
  // The number of things in hand that are not loose.
  Node placed_in_hands();
  // The states whose count of things in hand fits their items.
  Node possible_counts();

  // The set as the story's variables have it, without the shorthand for the place.
  Predicate predicate(Node set, Groups extent);

  Node image(Node set, Node relation, Node within = Node::all) {
    return steps_.closure_after(set, relation, within);
  }
  Node preimage(Node set, Node relation, Node within = Node::all) {
    return image(set, inverted(relation), within);
  }
  Node inverted(Node relation);
  Saturation backward(std::vector<Node> relations);
  // The slots that the node does not mention, as a `slot_list`.
  Node slots_outside(Node node);

  const Model& model;
  const Precision precision;
  const Values start;
  const std::vector<LooseItem> loose_items;
  const std::vector<FreeLid> free_lids;
  const std::set<VarId> hidden_wanderers;  // their locations, and the clocks of their rounds
  Budget budget;

  int control_slot = hidden;
  int zone_slot = hidden;
  int room_slot = hidden;  // the first detail
  int item_slot = hidden;

 private:
  bool is_part_of_state(VarId variable) const;
  Layout lay_out(const CausalGraph& causes);
  Encoder make_encoder();
  std::vector<ValueClass> timed_classes() const;
  Node place_of(Encoder& reader, Node room) const;
  Node may_step(const Transition& transition);
  Node step(Encoder& reader, const Transition& transition, bool is_sure);

  // The place has a further value, for being that of the room. Walking then leaves it as it is.
  Number place_of_room_ = model.bounds[model.world->player.place].high + 1;
  Table<VarId, bool> steers_ = steering_variables(model, precision.watched);
  bool is_exact_ = false;
  Layout layout_;

 public:
  Forest forest;
  Encoder encoder;
  ValueClasses timed;

 private:
  Encoder known_hands_ = encoder.with_known_hands();
  Saturation steps_;
  std::unordered_map<Node, Node> inverses_;
  std::optional<Node> takes_verbs_;
  std::optional<Node> placed_in_hands_;
};

}  // namespace faden::check
