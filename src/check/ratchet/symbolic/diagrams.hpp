#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "world/program.hpp"

// Sets of states as reduced, ordered decision diagrams. A node tests one variable, its level, and has an edge
// for each run of values, so a counter's range and the number of rooms cost nothing by themselves.
namespace faden::check::ratchet::symbolic {

// Equal sets have equal ids.
enum class Set : std::uint32_t { none, all };

struct Interval {
  Value low;
  Value high;
  auto operator<=>(const Interval&) const = default;
};

// Takes each value of `from` to every value of `to`, or, if `is_shift`, to the one at the same offset.
struct Arrow {
  Interval from;
  Interval to;
  bool is_shift = false;
  auto operator<=>(const Arrow&) const = default;
};

// What happens to some levels, each by itself. The others stay as they are.
using Arrows = std::map<int, std::vector<Arrow>>;
enum class Rewrite : std::uint32_t { nothing };

using Point = std::vector<Value>;  // one state, by level

// Operations recurse once for each level.
inline constexpr std::size_t most_levels = 4000;

class Diagrams {
 public:
  // Once `keep_going` gives false, every operation gives the empty set, and `is_spent` says not to trust it.
  Diagrams(std::vector<Interval> domains, std::function<bool()> keep_going);

  bool is_spent() const { return is_spent_; }
  // Counts a step of work, and now and then asks `keep_going`.
  bool has_time();
  void give_up() { is_spent_ = true; }
  int levels() const { return static_cast<int>(domains_.size()); }
  Interval domain(int level) const { return domains_[level]; }
  std::size_t nodes() const { return nodes_; }
  std::size_t bytes() const;

  // The states of `below` in which the level has one of these values, which are sorted. `below` tests only
  // later levels.
  Set among(int level, std::span<const Interval> values, Set below = Set::all);
  Set between(int level, Number low, Number high, Set below = Set::all);

  Set unite(Set a, Set b) { return apply<Operation::unite>(a, b); }
  Set intersect(Set a, Set b) { return apply<Operation::intersect>(a, b); }
  Set subtract(Set a, Set b) { return apply<Operation::subtract>(a, b); }
  Set complement(Set a) { return subtract(Set::all, a); }

  Rewrite rewrite(const Arrows& arrows);
  // The states of `after` that the rewrite makes of those in both `states` and `before`.
  Set image(Set states, Set before, Rewrite rewrite, Set after = Set::all) {
    return relate(states, before, after, number(rewrite));
  }
  // The states of `sources` of which the rewrite makes one in both `states` and `targets`.
  Set preimage(Set states, Set sources, Rewrite rewrite, Set targets = Set::all) {
    return relate(states, targets, sources, steps_[number(rewrite)].inverse);
  }

  // `sweep` may free the nodes made since the mark, but for those of the `kept` sets, which get new ids.
  // All other sets that were made since are void then.
  struct Mark {
    std::size_t used;
    std::size_t nodes;
  };
  Mark mark() const { return {used_, nodes_}; }
  void sweep(Mark mark, std::span<Set> kept);

  struct Edge {
    Value last;  // it covers the values after the previous edge's, up to this
    Set child;
    bool operator==(const Edge&) const = default;
  };
  // `levels()` for the two sets that test nothing.
  int level_of(Set set) const { return static_cast<int>(cell(set)[0].last); }
  std::span<const Edge> edges_of(Set set) const {
    return {cell(set) + 1, static_cast<std::size_t>(cell(set)[0].child)};
  }

 private:
  enum class Operation : std::uint8_t { unite, intersect, subtract, count };
  struct Step {
    int level;
    std::vector<Arrow> arrows;
    int next = 0;     // the step for the following level; 0 ends the rewrite
    int inverse = 0;  // of a rewrite's first step
  };
  struct Memo {
    Set a, b, c;
    std::uint32_t operation = 0;
    Set result;
  };
  struct Slot {
    std::uint32_t hash = 0;
    Set set = Set::none;
  };
  struct Piece {
    Interval values;
    Set child;
  };
  class Cursor;

  // A node is a head, which holds its level and its number of edges, followed by those edges.
  static constexpr unsigned page_bits = 17;
  const Edge* cell(Set set) const {
    const auto index = static_cast<std::uint32_t>(set);
    return pages_[index >> page_bits]->data() + (index & ((1U << page_bits) - 1));
  }

  template <Operation Which>
  Set apply(Set a, Set b);
  Set relate(Set states, Set before, Set after, int step);
  Set relate_at(Set states, Set before, Set after, int step);
  Set join_pieces(int level, std::size_t first_piece);
  int add_steps(const Arrows& arrows, bool inverted);

  void push_edge(std::size_t first, Value last, Set child);
  // Makes a node of the edges from `first` on, and pops them.
  Set make(int level, std::size_t first);
  Set store(int level, std::span<const Edge> edges);
  void rebuild_tables(std::size_t slots);
  Memo& memo_for(Set a, Set b, Set c, std::uint32_t operation);

  std::vector<Interval> domains_;
  std::function<bool()> keep_going_;
  bool is_spent_ = false;
  std::uint32_t steps_until_question_ = 1;

  using Page = std::array<Edge, std::size_t{1} << page_bits>;
  std::vector<std::unique_ptr<Page>> pages_;
  std::size_t used_ = 0;
  std::size_t nodes_ = 0;
  std::vector<Slot> slots_;
  std::vector<Memo> memos_;

  std::vector<Step> steps_;
  std::map<Arrows, Rewrite> rewrites_;
  std::vector<Edge> edge_stack_;
  std::vector<Piece> piece_stack_;
};

}  // namespace faden::check::ratchet::symbolic
