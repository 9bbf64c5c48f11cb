#pragma once

#include <set>
#include <vector>

#include "check/symbolic/fetching.hpp"

namespace faden::check {

// Under-approximates the states that lead to a target. It uses an abstract step only where *every* state that
// the abstract one stands for can walk, fetch and wait until the step is really made.
class LowerBound {
 public:
  // It holds until the abstraction's next split.
  LowerBound(Abstraction& abstraction, Fetching& fetching);

  // The abstract states among `within` that surely lead to the target. It stops once it has all of `needed`.
  Node leading_to(Node target, Node within, Node needed);

  // After a `leading_to` that fell short: splits a class whose details differ in what they can do. Where none
  // does, it adds the loose items that may be to blame. False if it can do neither.
  bool refine(Node unsure, std::set<ItemId>& exact_items);

 private:
  // A deed, or with none any change of detail, that leads into a class.
  struct Step {
    std::optional<std::size_t> deed;
    int target_class;
    Fetching::Scope scope;
    auto operator<=>(const Step&) const = default;
  };
  // A step that the over-approximation makes from these states, and this one does not.
  struct Gap {
    Step step;
    Node states;
  };

  std::vector<Gap> find_gaps(Node won, Node open);
  void settle_details();
  Node all_can(Node states, Node able);
  Node search(Node ready, Node states, const Fetching::Scope& scope);
  Node escape(Node rest, Node able, const Items& items);
  std::set<VarId> lids_around(ItemId holder) const;
  Node can_reach(Node ready, const Fetching::Scope& scope);
  Node starts_of(const Fetching::Scope& scope);
  Node may_be_in(ItemId holder);
  Node can_take(int item, const Fetching::Scope& scope, const std::function<bool(Location)>& lies_there);
  Node can_take_out(int item, ItemId holder);
  Node can_unpack(int item);
  Node can_fetch(int item, const Fetching::Scope& scope);
  Node can_gather(const Fetching::Scope& scope);
  bool split(Node states, Node unable, const Fetching::Scope& scope);
  bool add(const Step& step);
  bool add_with_more_items(const Gap& gap);
  std::vector<std::pair<Node, Node>> outcomes(const Step& step, Fetching::Focus& focus);

  Abstraction& a_;
  Forest& forest_;
  Fetching& fetching_;
  std::vector<bool> is_always_read_;  // by slot: the plot, and what tells the classes apart
  Node care_;                         // all reachable abstract states, and more
  Node states_;                       // their full states
  Node settled_ = Node::all;   // details that every state can bring about, and that most steps can keep to
  std::map<Step, Node> able_;  // the full states that can make each
  std::map<ItemId, Node> may_be_in_;
  std::map<std::pair<Node, Fetching::Scope>, Node> able_from_;
  std::map<std::tuple<Node, Node, Items>, Node> escapes_;
  std::map<int, Node> can_unpack_;
  std::map<std::pair<int, Fetching::Scope>, Node> can_fetch_;
  std::map<std::pair<Node, Fetching::Scope>, Node> unable_;  // by what is to be reached
  // By item: full states from which it could not be taken, their abstract states, and how it was tried.
  std::map<int, std::set<std::tuple<Node, Node, Fetching::Scope>>> obstacles_;
  std::map<std::pair<int, ItemId>, Node> can_take_out_;
  std::vector<Node> inverse_relations_;
  std::vector<Gap> gaps_;
};

}  // namespace faden::check
