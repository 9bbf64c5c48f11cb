#pragma once

#include <span>
#include <vector>

#include "check/diagrams/forest.hpp"

namespace faden::check {

// The relation with its pairs turned round.
Node inverse(Forest& forest, Node relation);

// Finds the fixed point of a set under some relations by saturation (Ciardo, Lüttgen and Siminiceanu): each
// node is closed under the relations that begin at its level or below before any node above uses it.
class Saturation {
 public:
  Saturation(Forest& forest, std::span<const Node> relations);

  // All that can be reached from the set without leaving `within`.
  Node closure(Node set, Node within = Node::all);
  // The same, from the states that one step of `relation` leads to.
  Node closure_after(Node set, Node relation, Node within = Node::all);

 private:
  // The part of a relation for some values of its first variable.
  struct Arc {
    int to_begin;  // -1 if the value stays
    int to_end;
    Node rest;
  };
  // The values up to `end` have the same arcs.
  struct Segment {
    int end;
    std::vector<Arc> arcs;
  };
  class Row;

  void add_segments(int slot, const std::vector<Node>& relations);
  Node saturate(Node set, Node within, int slot);
  Node image(Node set, Node relation, Node within, int slot);
  void fire(Row& row, Range source, const Arc& arc, const Edges& within, int slot);
  Node close(Row& row, Node within, int slot);
  int first_slot(int slot, std::initializer_list<Node> nodes) const;

  Forest& forest_;
  std::uint32_t tags_;
  std::vector<std::vector<Segment>> segments_;  // by slot
  std::vector<int> busy_slots_;                 // by slot: the highest up to it at which a relation begins
  struct Cell {
    int end;
    Node child;
    bool is_new;  // the arcs have not been fired from it
  };
  std::vector<std::vector<Cell>> rows_;  // by slot: the node that is being built
};

}  // namespace faden::check
