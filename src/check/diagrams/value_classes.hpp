#pragma once

#include <functional>
#include <set>
#include <vector>

#include "check/diagrams/forest.hpp"

namespace faden::check {

// The values of a slot from `begin` up to `end`, which an abstraction does not tell apart.
struct ValueClass {
  int slot;
  int begin;
  int end;
  std::vector<bool> occurs;  // by value of the slot
};

enum class Quantifier : bool { some, all };

// Takes sets and relations from values to their classes.
class ValueClasses {
 public:
  ValueClasses(Forest& forest, std::vector<ValueClass> classes);

  bool empty() const { return classes_.empty(); }
  bool has(int slot) const;
  ValueClasses only(const std::set<int>& slots) const;
  ValueClasses without(const std::set<int>& slots) const;
  // The states or pairs that hold for some value of each class, or for all. It does not matter at which value
  // of a class a pair ends.
  Node merged(Node node, Quantifier quantifier);
  // The relation that changes values only within their classes.
  Node any_change();

 private:
  Node at_slot(Node node, int slot, std::uint32_t tag, const std::function<Node(Node)>& change);
  Node with_targets_merged(Node node, const ValueClass& values);
  Node with_sources_merged(Node node, const ValueClass& values, Quantifier quantifier);

  Forest& forest_;
  std::vector<ValueClass> classes_;
  std::uint32_t tags_;
};

}  // namespace faden::check
