#pragma once

#include <map>
#include <span>

#include "check/symbolic/encoding.hpp"

namespace faden::check {

// What holds in every state of play. It is found on a slice: the variables that decide where the player can
// go and what can be opened.
struct Invariants {
  Node states = Node::all;  // abstract ones, in any zone
  Node places = Node::all;  // the values that the place has in those, at each point of a move
  // Each room with the states in which the player may be there. It holds within `states`.
  Node rooms = Node::all;
  Node visited = Node::all;        // likewise, where the player may have been
  std::map<ItemId, Node> holders;  // and where something may have been put in or on each
  // The slots of what bears on the way, and can be changed and changed back: a seat in a boat, or a lever.
  std::vector<int> reversible;
};

// `steps` are those of the model's transitions.
Invariants find_invariants(Encoding& encoding, std::span<const Node> steps);

}  // namespace faden::check
