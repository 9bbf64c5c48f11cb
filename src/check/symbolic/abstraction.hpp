#pragma once

#include <set>
#include <vector>

#include "check/diagrams/saturation.hpp"
#include "check/diagrams/variable_order.hpp"
#include "check/symbolic/invariants.hpp"
#include "check/symbolic/timing.hpp"

namespace faden::check {

// How close an abstraction keeps to the story.
struct Precision {
  Relaxed relaxed;
  std::set<ItemId> exact_items{};  // these are never loose
  bool is_concrete = false;        // every variable is part of the plot
};

// An over-approximation of the story, by predicate abstraction.
//
// Where the player stands, who wanders where, what the clocks say and which doors are open is *detail*: it
// comes and goes. All else is the *plot*. An abstract state is a plot and a *class* of details, so that
// walking about is no step at all. The classes begin as few, and are split where their details turn out to
// differ.
class Abstraction {
 public:
  // For the real locations of so many loose items at once. They are detail too.
  static constexpr int most_in_focus = 7;
  static constexpr int registers = most_in_focus + 1;

  Abstraction(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
              Budget limit);

  bool is_plot(VarId variable) const { return is_plot_slot(encoder.slot_of(variable)); }
  bool is_plot_slot(int slot) const { return slot != hidden && slot < first_detail_; }
  int register_slot(int index) const { return forest.slots() - registers + index; }
  // Whether abstract states are real ones.
  bool is_exact() const { return is_exact_; }

  // Sets of full states, with details.
  Node place_is(const std::function<bool(const Place&)>& test);
  int class_count() const { return static_cast<int>(classes_.size()); }
  Node details_of(int index) const { return classes_[index]; }
  Node labels() const { return labels_; }  // each state with its class
  // The invariant, with each state's class beside it.
  Node labelled() const { return labelled_; }
  Node invariant_of(const LooseItem& item, int slot) { return invariants_->of_item(item, slot); }

  // Splits a class of these abstract states in two, so that the full states of `some` are apart from those of
  // `others`. False if there is no room for more classes.
  bool split_class(Node states, Node some, Node others);

  // Sets of abstract states: those with some state in the set, and with no other.
  Node with_some(Node set) { return without_details(forest.intersect(labelled_, set)); }
  Node with_only(Node set) {
    return forest.subtract(care_, without_details(forest.subtract(labelled_, set)));
  }
  Node without_details(Node node) { return forest.cut_from(node, first_detail_); }
  Node class_is(int index);
  Node becomes_class(int index);
  // The labelled states whose class stays the same when the move goes on to this point.
  Node keeps_class(Control next);

  // The pairs of a transition that change only details, for some places of the loose items or for all.
  Node stuttering(Encoder& reader, const Transition& transition, bool is_sure);
  Node abstracted(Node relation);
  // Without the pairs that merely let a turn pass, as waiting does anyway.
  std::vector<Node> without_idle_pairs(std::vector<Node> relations);

  // The transitions that can change the plot, and the relations that change only details.
  const std::vector<std::size_t>& deeds() const { return deeds_; }
  Node relation(std::size_t transition) const { return relations_[transition]; }
  const std::vector<Node>& detail_moves() const { return detail_moves_; }
  Node class_changes();  // that those make

  Node first_state();
  Node reachable() { return following(first_state()); }
  Node following(Node states);
  // A rough count of the real states.
  double state_count(Node states);
  // The abstract states among `within` from which the target can be reached inside it.
  Node leading_to(Node target, Node within);

  Node image(Node set, Node relation, Node within = Node::all) {
    return steps_.closure_after(set, relation, within);
  }
  Node preimage(Node set, Node relation, Node within = Node::all) {
    return image(set, inverted(relation), within);
  }
  Node inverted(Node relation);
  // The full states outside a class from which one of the relations leads into it.
  Node entering(int index, const std::vector<Node>& relations);

  // Of the real states that these abstract ones stand for, and that are in the set.
  Target target(Node states, Node set = Node::all);
  // Only those within the invariant, since nothing has been proved of the others. A real state may fit two
  // plots: an item that was put back where it began is loose too.
  Target proved_target(Node states);

  const Model& model;
  const Precision precision;
  const Values start;
  const std::vector<LooseItem> loose_items;
  Budget budget;

 private:
  static constexpr int most_classes = 128;

  Layout lay_out(const CausalGraph& causes);
  Slots visible_slots() const;
  void label();
  bool split(int index, Node details);
  std::vector<Node> abstract_relations();

  bool is_exact_ = false;
  int class_slot_ = -1;
  int first_detail_ = 0;

 public:
  const Layout layout;  // with `held`, which `encoder` may hide
  Forest forest;
  Encoder encoder;

 private:
  Saturation steps_;
  std::vector<Node> relations_;
  std::vector<std::size_t> deeds_;
  std::vector<Node> freedoms_;
  std::vector<Node> detail_moves_;
  std::optional<Invariants> invariants_;
  Node invariant_ = Node::all;
  std::vector<Node> classes_;  // only meaningful within the invariant
  Node labels_ = Node::all;
  Node labelled_ = Node::all;
  Node care_ = Node::all;  // the abstract states that stand for any
  std::unordered_map<Node, Node> inverses_;

  // Until the next split.
  std::unordered_map<Node, Node> abstracted_;
  std::optional<Node> class_changes_;
  std::optional<Saturation> forward_;
  std::optional<Saturation> backward_;
};

}  // namespace faden::check
