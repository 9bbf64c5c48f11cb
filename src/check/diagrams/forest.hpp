#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "check/budget.hpp"
#include "check/hashing.hpp"
#include "world/program.hpp"

// Multi-valued decision diagrams. One kind of node serves for three things:
//  - a set of states, whose leaves are `empty` and `all`;
//  - a function of the state, whose leaves are numbers or `unknown`;
//  - a relation. Each variable has a *slot* of two levels: one for its value before, and below it one for its
//    value after. There, edge 0 means that it stays as it is, and so does a path that skips the level.
//    A set is therefore also the relation that keeps its states and changes nothing.
namespace faden::check {

enum class Node : std::uint32_t { empty, all, unknown };

// The values from the end of the edge before up to `end`, counted from 0.
struct Edge {
  int end;
  Node child;
  bool operator==(const Edge&) const = default;
};

struct Range {
  int begin;
  int end;
  Node child;
};

constexpr int level_before(int slot) { return 2 * slot + 1; }
constexpr int level_after(int slot) { return 2 * slot; }

// The edges of a node at some level, which it may skip.
class Edges {
 public:
  explicit Edges(std::span<const Edge> stored) : stored_(stored.data()), count_(stored.size()) {}
  Edges(Edge first, std::optional<Edge> second)
      : implied_{first, second.value_or(first)}, count_(second ? 2 : 1) {}

  const Edge* begin() const { return stored_ != nullptr ? stored_ : implied_.data(); }
  const Edge* end() const { return begin() + count_; }
  // The edge that this value takes.
  const Edge* find(int value) const;

 private:
  const Edge* stored_ = nullptr;
  std::array<Edge, 2> implied_{};
  std::size_t count_;
};

// Owns the nodes, each of them once. It frees none. Once the budget is spent every result is meaningless, so
// ask `is_spent` before you trust one.
class Forest {
 public:
  // The number of values in each slot, from the leaves upward.
  Forest(std::vector<int> sizes, Budget& budget, std::string_view purpose);

  bool is_spent() const { return budget_.stop() != Stop::none; }
  std::size_t bytes() const;
  int slots() const { return static_cast<int>(sizes_.size()); }
  int size_of(int slot) const { return sizes_[slot]; }

  // -1 for a leaf.
  int level_of(Node node) const { return record(node).level; }
  int slot_of(Node node) const { return level_of(node) >> 1; }
  Edges edges(Node node, int level) const;
  Node leaf(Number value);
  Number value_of(Node leaf) const { return values_[record(leaf).count]; }

  // Collects the edges of one node. Builders nest, as a recursion does.
  class Builder {
   public:
    Builder(Forest& forest, int level) : forest_(forest), level_(level), first_(forest.scratch_.size()) {}
    void add(int end, Node child);
    Node finish() { return forest_.make(level_, first_); }

   private:
    Forest& forest_;
    int level_;
    std::size_t first_;
  };
  // Values that no range has lead to `empty`, and those that several have, to the union.
  Node from_ranges(int level, std::vector<Range> ranges);

  Node unite(Node a, Node b);
  Node intersect(Node a, Node b);
  Node subtract(Node a, Node b);
  // Of two sets. It stops at the first state that they share.
  bool overlap(Node a, Node b);
  // Both relations at once. They write different variables.
  Node combine(Node a, Node b);
  // The set or relation without the slots of a `slot_list`: they are neither read nor written.
  Node forget(Node node, Node slots);
  // The states that are in the set whatever these slots hold.
  Node for_all(Node set, Node slots) { return subtract(Node::all, forget(subtract(Node::all, set), slots)); }
  // What the set or relation is if the slot holds this value.
  Node cofactor(Node node, int slot, int value);
  // The same relation, in which no pair writes the value that a slot has already.
  Node normalise(Node relation);
  // The pairs of a normalised relation that change no other slots.
  Node changing_only(Node relation, std::vector<int> slots) {
    return intersect(relation, any_change(std::move(slots)));
  }
  Node any_change(std::vector<int> slots);
  // The set or relation without the slots from this one upward: they are neither read nor written.
  Node cut_from(Node node, int slot);
  // A smaller set or relation that is the same on the states of `care`.
  Node simplify(Node node, Node care);
  Node slot_list(std::vector<int> slots);
  // The states in which the slot holds a value from `begin` up to `end`, and the relation that makes it so.
  Node holding(int slot, int begin, int end) {
    return from_ranges(level_before(slot), {{begin, end, Node::all}});
  }
  Node writing(int slot, int begin, int end) {
    return from_ranges(level_after(slot), {{begin + 1, end + 1, Node::all}});
  }

  // Walks two nodes in step. `Rule::leaves` gives a result where the walk can stop.
  template <class Rule>
  Node apply(std::uint32_t tag, Node a, Node b, const Rule& rule);

  // Results are remembered under a tag for their operation, as far as there is room.
  std::uint32_t new_tags(int count) { return (next_tag_ += count) - count; }
  std::optional<Node> recall(std::uint32_t tag, Node a, Node b, Node c = {}) const;
  Node remember(std::uint32_t tag, Node a, Node b, Node c, Node result);

  // With its leaves. It stops once it has more than `most`.
  std::vector<Node> nodes_of(Node root, std::size_t most = SIZE_MAX) const;
  bool has_at_most(Node root, std::size_t nodes) const { return nodes_of(root, nodes).size() <= nodes; }
  std::vector<bool> support(Node root) const;  // by slot
  // For each slot, the set that allows the values which it has in some state of this one.
  std::vector<Node> values_by_slot(Node set);
  double state_count(Node set) const;
  // The value in each slot, for the first state of a set that is not empty.
  std::vector<int> any_state(Node set) const;

 private:
  struct Record {
    const Edge* edges;
    std::uint32_t count : 31;  // of a leaf: its index in `values_`
    bool is_set : 1;           // no path below it writes
    std::int32_t level;
  };
  struct Entry {
    std::uint32_t tag = 0;
    Node a{};
    Node b{};
    Node c{};
    Node result{};
  };
  struct Slot {
    std::uint32_t hash = 0;
    Node node = Node::empty;
  };
  enum Tag : std::uint8_t {
    union_tag = 1,
    intersection_tag,
    difference_tag,
    combination_tag,
    forget_tag,
    overlap_tag,
    cofactor_tag,
    normal_tag,
    cut_tag,
    simplify_tag,
    free_tag
  };

  const Record& record(Node node) const { return records_[static_cast<std::size_t>(node)]; }
  Node make(int level, std::size_t first);
  Node intern(int level, std::span<const Edge> edges);
  std::size_t entry_index(std::uint32_t tag, Node a, Node b, Node c) const {
    return hash_of(std::uint64_t{tag} << 32U | static_cast<std::uint32_t>(a),
                   static_cast<std::uint64_t>(b) << 32U | static_cast<std::uint32_t>(c)) &
           (cache_.size() - 1);
  }
  template <class Part>
  Node union_over(const Edge* first, const Edge* last, const Part& part);
  void grow_table();
  void look_at_budget();

  std::vector<int> sizes_;
  Budget& budget_;
  std::string_view purpose_;
  std::vector<Record> records_;
  std::vector<std::vector<Edge>> edge_blocks_;  // never reallocated
  std::size_t edge_bytes_ = 0;
  std::vector<Slot> table_;
  std::vector<Number> values_;
  std::unordered_map<Number, Node> leaves_;
  std::vector<Entry> cache_;
  std::size_t stores_ = 0;
  std::uint32_t next_tag_ = free_tag;
  std::vector<Edge> scratch_;
  mutable std::vector<bool> is_seen_;  // by node; all false between calls of `nodes_of`
};

inline Edges Forest::edges(Node node, int level) const {
  const Record& found = record(node);
  if (found.level == level) return Edges({found.edges, found.count});
  const int size = sizes_[level >> 1];
  if (level % 2 == 1) return {{size, node}, std::nullopt};
  return {{1, node}, Edge{size + 1, Node::empty}};
}

inline void Forest::Builder::add(int end, Node child) {
  std::vector<Edge>& edges = forest_.scratch_;
  if (edges.size() > first_ && edges.back().child == child)
    edges.back().end = end;
  else
    edges.push_back({end, child});
}

inline std::optional<Node> Forest::recall(std::uint32_t tag, Node a, Node b, Node c) const {
  if (is_spent()) return Node::empty;
  const Entry& entry = cache_[entry_index(tag, a, b, c)];
  const bool is_hit = entry.tag == tag && entry.a == a && entry.b == b && entry.c == c;
  return is_hit ? std::optional(entry.result) : std::nullopt;
}

template <class Rule>
Node Forest::apply(std::uint32_t tag, Node a, Node b, const Rule& rule) {
  if (const std::optional<Node> result = rule(a, b)) return *result;
  if (const auto known = recall(tag, a, b)) return *known;
  const int level = std::max(level_of(a), level_of(b));
  const auto edges_of = [&](Node node) {
    const bool allows_any = tag == combination_tag && level % 2 == 0 && level_of(node) < level;
    return allows_any ? Edges({sizes_[level >> 1] + 1, node}, std::nullopt) : edges(node, level);
  };
  const Edges left = edges_of(a);
  const Edges right = edges_of(b);
  Builder result(*this, level);
  for (const Edge *x = left.begin(), *y = right.begin(); x != left.end();) {
    const int end = std::min(x->end, y->end);
    result.add(end, apply(tag, x->child, y->child, rule));
    x += x->end == end ? 1 : 0;
    y += y->end == end ? 1 : 0;
  }
  return remember(tag, a, b, {}, result.finish());
}

}  // namespace faden::check
