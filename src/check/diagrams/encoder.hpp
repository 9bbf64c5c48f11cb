#pragma once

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
  struct Options {
    Slots reads;
    Slots writes{};  // if they differ
    // Each of these has its extra value in a slot that is large enough for that. In any other it is known to
    // be in one of its `locations`.
    std::span<const LooseItem> loose_items{};
    bool has_empty_hands = false;  // no loose item is in them
  };
  Encoder(const Model& model, Forest& forest, Options options);

  int slot_of(VarId variable) const { return reads_[variable]; }
  const Slots& slots() const { return reads_; }
  std::optional<VarId> variable_in(int slot) const { return variables_[slot]; }

  Node function(TermId id);
  Node function(VarId variable);
  Node compute(Op op, Node a, Node b);
  // Where the function has this value, or is unknown.
  Node where(Node function, Number value);
  // The known values of the function, rising.
  std::vector<Number> values_of(Node function) const;

  // The states in which the condition holds for some values of the hidden variables, or perhaps a few more.
  Node may_hold(TermId condition) { return truth(function(condition), true); }
  Node may_hold(const Conjunction& conditions);
  // Those in which it holds for all of them, or perhaps a few less.
  Node must_hold(TermId condition) { return truth(function(condition), false); }

  // The function that an update assigns. For a loose item that stays so, it is `keeps`.
  Node new_value(const Transition& transition, const Update& update);
  Number keeps(VarId variable) const {
    return model_.bounds[variable].low + forest_.size_of(writes_[variable]);
  }
  Node assignment(VarId variable, Node value);
  // As a function: whether the update changes nothing.
  Node is_idle(const Transition& transition, const Update& update);
  Node may_hold(Node function) { return truth(function, true); }
  Node must_hold(Node function) { return truth(function, false); }

  Node may_relation(const Transition& transition);
  Node must_relation(const Transition& transition);

  // The states in which the variable is from `low` to `high`, and the relation that makes it so.
  Node is_between(VarId variable, Number low, Number high);
  Node is(VarId variable, Number value) { return is_between(variable, value, value); }
  Node becomes_between(VarId variable, Number low, Number high);
  Node becomes(VarId variable, Number value) { return becomes_between(variable, value, value); }

  Node state(const Values& values);

  Predicate predicate(Node set) const;
  Node may_hold(const Predicate& predicate);

 private:
  Node compute_term(const Term& term);
  Node connect(bool decisive, Node a, Node b);
  Node select(Node condition, Node then, Node otherwise);
  Node truth(Node function, bool if_unknown);
  Node is_unknown(Node function) { return may_hold(compute(Op::less, function, function)); }
  const LooseItem* loose_in(const Slots& slots, VarId variable) const;
  Node equality(TermId a, TermId b);
  Node is_covered(const LooseItem& item, Node location);

  Node with_updates(Node guard, const Transition& transition);
  template <class Leaf>
  Node map_leaves(std::uint32_t tag, Node function, Node detail, const Leaf& leaf);

  const Model& model_;
  Forest& forest_;
  Slots reads_;
  Slots writes_;
  Table<VarId, const LooseItem*> loose_items_;
  bool has_empty_hands_;
  std::vector<std::optional<VarId>> variables_;  // by the slot that they are read from
  std::uint32_t tags_;
  std::unordered_map<TermId, Node> functions_;
};

}  // namespace faden::check
