#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "check/diagrams/forest.hpp"
#include "check/diagrams/loose_items.hpp"
#include "check/model/target.hpp"

namespace faden::check {

// The slot of each variable. One that has none is *hidden*: it may have any value at any time.
using Slots = Table<VarId, int>;
inline constexpr int hidden = -1;

// Larger ranges are always hidden.
inline constexpr Number most_values_in_a_slot = 70'000;

struct Layout {
  Slots slots;
  std::vector<int> sizes;

  explicit Layout(const Model& model) : slots(model.bounds.size(), hidden) {}
  // Above all that it has. The slot has `extra` values after the variable's own.
  void add(const Model& model, VarId variable, int extra = 0);
};

// Turns the model's terms and transitions into diagrams.
class Encoder {
 public:
  Encoder(const Model& model, Forest& forest, Slots slots, std::span<const LooseItem> loose_items = {});

  // Reads this function in place of the variable from now on. It still writes the variable's slot.
  void substitute(VarId variable, Node function);
  // A copy for which a loose item is in hand only if its value says so.
  Encoder with_known_hands() const;

  // From now on, it is unknown how two tiles of one map lie to each other.
  void ignore_geometry() { knows_geometry_ = false; }

  int slot_of(VarId variable) const { return slots_[variable]; }
  std::optional<VarId> variable_in(int slot) const { return variables_[slot]; }

  Node function(TermId id);
  Node function(VarId variable);
  Node compute(Op op, Node a, Node b);
  Node select(Node condition, Node then, Node otherwise);
  Node mapped(Node function, const std::function<Number(Number)>& map);
  // Where the function has this value, or is unknown.
  Node where(Node function, Number value);
  // The known values of the function, rising.
  std::vector<Number> values_of(Node function) const;

  // The states in which the condition holds for some values of the hidden variables, or perhaps a few more.
  Node may_hold(TermId condition) { return truth(function(condition), true); }
  Node may_hold(const Conjunction& conditions);
  // Those in which it holds for all of them, or perhaps a few less.
  Node must_hold(TermId condition) { return truth(function(condition), false); }

  Node assignment(VarId variable, Node value);
  Node may_hold(Node function) { return truth(function, true); }
  Node must_hold(Node function) { return truth(function, false); }
  Node is_unknown(Node function) { return may_hold(compute(Op::less, function, function)); }

  Node may_relation(const Transition& transition);
  Node must_relation(const Transition& transition);

  // The states in which the variable is from `low` to `high`, and the relation that makes it so.
  Node is_between(VarId variable, Number low, Number high);
  Node is(VarId variable, Number value) { return is_between(variable, value, value); }
  Node becomes_between(VarId variable, Number low, Number high);
  Node becomes(VarId variable, Number value) { return becomes_between(variable, value, value); }

  Node state(const Values& values);

  Predicate predicate(Node set, Groups extent = Groups::whole) const;
  Node may_hold(const Predicate& predicate);

 private:
  Node leaf_for(VarId variable, Number value);
  Node compute_term(const Term& term);
  Node connect(bool decisive, Node a, Node b);
  Node truth(Node function, bool if_unknown);
  Node equality(TermId a, TermId b);
  Node related(const Term& term);
  Node may_be_related(VarId variable, Node from, TileRelation relation);
  Node may_have_value(VarId variable, Node value);
  Node may_meet(VarId variable, VarId other);
  Node may_lie_at(const LooseItem& item, Node location);
  Node new_value(const Transition& transition, const Update& update);

  Node with_updates(Node guard, const Transition& transition);
  template <class Leaf>
  Node map_leaves(std::uint32_t tag, Node function, Node detail, const Leaf& leaf);

  const Model& model_;
  Forest& forest_;
  Slots slots_;
  Table<VarId, const LooseItem*> loose_items_;
  std::map<VarId, Node> substitutes_;
  bool knows_hands_ = false;
  bool knows_geometry_ = true;
  std::vector<std::optional<VarId>> variables_;  // by slot
  std::uint32_t tags_;
  std::unordered_map<TermId, Node> functions_;
};

}  // namespace faden::check
