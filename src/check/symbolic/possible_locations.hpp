#pragma once

#include <map>
#include <set>
#include <vector>

#include "check/symbolic/abstraction.hpp"

namespace faden::check {

// A group of locations has many in which its item cannot lie yet, or no longer. These are sets of abstract
// states with a location in the `item_slot`, and over-approximate where it can.
class PossibleLocations {
 public:
  explicit PossibleLocations(Abstraction& abstraction);

  // If the item is loose.
  Node of(const LooseItem& item);
  // Of any loose bag around it.
  Node of_its_bag(const LooseItem& item);

 private:
  Node changes_of(int slot, const std::function<Node(Node)>& restricted);
  Node after_visits();
  Node rooms_since_taken(const LooseItem& item);
  Node was_near(Location location, const Table<PlaceId, Node>& places, int depth);
  bool has_never_moved_if_at_start(const LooseItem& bag) const;

  Abstraction& a_;
  const Model& model_;
  Forest& forest_;
  std::vector<std::set<Node>> writers_;  // by slot
  Node after_visit_ = Node::all;         // each room with the states that may follow being there
  Node visited_ = Node::empty;           // as `Invariants` has it
  bool bags_stay_near_ = true;           // no rule moves a bag, or a thing into one, from afar
  std::map<ItemId, Node> rooms_since_taken_;
  std::map<ItemId, Node> of_items_;
  std::map<ItemId, Node> of_bags_;
};

}  // namespace faden::check
