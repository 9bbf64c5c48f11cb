#include "check/ratchet/symbolic/diagrams.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace faden::check::ratchet::symbolic {
namespace {

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 32U;
}

constexpr std::uint64_t pair_of(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32U | low;
}
constexpr std::uint32_t bits_of(Set set) { return static_cast<std::uint32_t>(set); }

}  // namespace

// Walks a set's edges at one level, which the set may skip.
class Diagrams::Cursor {
 public:
  Cursor(const Diagrams& diagrams, Set set, int level)
      : whole_{diagrams.domain(level).high, set},
        edge_(diagrams.level_of(set) == level ? diagrams.cell(set) + 1 : &whole_) {}
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  ~Cursor() = default;

  const Edge* operator->() const { return edge_; }
  void pass(Value last) { edge_ += edge_->last == last ? 1 : 0; }
  void seek(Value value) {
    while (edge_->last < value) ++edge_;
  }

 private:
  Edge whole_;
  const Edge* edge_;
};

Diagrams::Diagrams(std::vector<Interval> domains, std::function<bool()> keep_going)
    : domains_(std::move(domains)),
      keep_going_(std::move(keep_going)),
      slots_(1U << 12U),
      memos_(1U << 11U),
      steps_(1) {
  store(levels(), {});
  store(levels(), {});
}

std::size_t Diagrams::bytes() const {
  // The tables are counted with the room that they need to grow.
  return used_ * sizeof(Edge) + (slots_.size() * sizeof(Slot) + memos_.size() * sizeof(Memo)) *
                                    (nodes_ * 5 > slots_.size() * 3 ? 3 : 1);
}

bool Diagrams::has_time() {
  constexpr std::uint32_t steps_between_questions = 1U << 13U;
  if (--steps_until_question_ == 0) {
    steps_until_question_ = steps_between_questions;
    constexpr std::size_t most_cells = std::numeric_limits<std::uint32_t>::max() / 2;
    is_spent_ = is_spent_ || used_ > most_cells || !keep_going_();
  }
  return !is_spent_;
}

Set Diagrams::store(int level, std::span<const Edge> edges) {
  constexpr std::size_t page_size = std::tuple_size_v<Page>;
  if (edges.size() >= page_size) {
    give_up();
    return Set::none;
  }
  if (used_ + edges.size() + 1 > pages_.size() * page_size) {
    used_ = pages_.size() * page_size;
    pages_.push_back(std::make_unique_for_overwrite<Page>());
  }
  Edge* head = pages_.back()->data() + used_ % page_size;
  *head = {level, static_cast<Set>(edges.size())};
  std::ranges::copy(edges, head + 1);
  ++nodes_;
  const auto node = static_cast<Set>(used_);
  used_ += edges.size() + 1;
  return node;
}

void Diagrams::push_edge(std::size_t first, Value last, Set child) {
  if (edge_stack_.size() > first && edge_stack_.back().child == child)
    edge_stack_.back().last = last;
  else
    edge_stack_.push_back({last, child});
}

Set Diagrams::make(int level, std::size_t first) {
  const auto edges = std::span<const Edge>(edge_stack_).subspan(first);
  Set set = edges.front().child;
  if (edges.size() > 1) {
    auto wide = static_cast<std::uint64_t>(level);
    for (const Edge& edge : edges)
      wide = mix(wide, pair_of(static_cast<std::uint32_t>(edge.last), bits_of(edge.child)));
    const auto hash = static_cast<std::uint32_t>(wide);
    const auto is_same = [&](Slot slot) {
      return slot.hash == hash && level_of(slot.set) == level &&
             std::ranges::equal(edges_of(slot.set), edges);
    };
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at].set != Set::none && !is_same(slots_[at])) at = (at + 1) & (slots_.size() - 1);
    if (slots_[at].set == Set::none) slots_[at] = {hash, store(level, edges)};
    set = slots_[at].set;
    if (nodes_ * 3 > slots_.size() * 2) rebuild_tables(slots_.size() * 2);
  }
  edge_stack_.resize(first);
  return set;
}

void Diagrams::rebuild_tables(std::size_t slots) {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots));
  for (const Slot& slot : old) {
    if (slot.set == Set::none || bits_of(slot.set) >= used_) continue;
    std::size_t at = slot.hash & (slots_.size() - 1);
    while (slots_[at].set != Set::none) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
  memos_.assign(slots_.size() / 4, {});
}

void Diagrams::sweep(Mark mark, std::span<Set> kept) {
  // It takes a pass over the tables, which a few nodes are not worth.
  if (is_spent_ || (nodes_ - mark.nodes) * 32 < slots_.size()) return;
  std::map<Set, std::vector<Edge>> cells;  // a node's children come before it
  for (std::vector<Set> open(kept.begin(), kept.end()); !open.empty();) {
    const Set set = open.back();
    open.pop_back();
    if (bits_of(set) < mark.used ||
        !cells.try_emplace(set, cell(set), cell(set) + 1 + edges_of(set).size()).second)
      continue;
    for (const Edge& edge : edges_of(set)) open.push_back(edge.child);
  }
  std::tie(used_, nodes_) = std::pair(mark.used, mark.nodes);
  pages_.resize((used_ >> page_bits) + ((used_ & ((1U << page_bits) - 1)) != 0 ? 1 : 0));
  rebuild_tables(slots_.size());
  std::map<Set, Set> new_ids;
  const auto renewed = [&](Set set) { return bits_of(set) < mark.used ? set : new_ids.at(set); };
  for (const auto& [set, node] : cells) {
    for (const Edge& edge : std::span(node).subspan(1))
      edge_stack_.push_back({edge.last, renewed(edge.child)});
    new_ids[set] = make(node.front().last, 0);
  }
  for (Set& set : kept) set = renewed(set);
}

Diagrams::Memo& Diagrams::memo_for(Set a, Set b, Set c, std::uint32_t operation) {
  return memos_[mix(mix(0, pair_of(bits_of(a), bits_of(b))), pair_of(bits_of(c), operation)) &
                (memos_.size() - 1)];
}

Set Diagrams::among(int level, std::span<const Interval> values, Set below) {
  const std::size_t first = edge_stack_.size();
  Number next = domain(level).low;
  for (const Interval& interval : values) {
    if (interval.low > next) push_edge(first, interval.low - 1, Set::none);
    push_edge(first, interval.high, below);
    next = Number{interval.high} + 1;
  }
  if (next <= domain(level).high) push_edge(first, domain(level).high, Set::none);
  return make(level, first);
}

Set Diagrams::between(int level, Number low, Number high, Set below) {
  low = std::max<Number>(low, domain(level).low);
  high = std::min<Number>(high, domain(level).high);
  const Interval interval{static_cast<Value>(low), static_cast<Value>(high)};
  return low > high ? Set::none : among(level, {&interval, 1}, below);
}

template <Diagrams::Operation Which>
Set Diagrams::apply(Set a, Set b) {
  if constexpr (Which == Operation::subtract) {
    if (a == b || a == Set::none || b == Set::all) return Set::none;
    if (b == Set::none) return a;
  } else {
    if (a > b) std::swap(a, b);
    if (a == b) return a;
    if (a <= Set::all) return (a == Set::all) == (Which == Operation::unite) ? a : b;
  }
  const auto operation = static_cast<std::uint32_t>(Which);
  if (const Memo& memo = memo_for(a, b, {}, operation);
      memo.a == a && memo.b == b && memo.operation == operation)
    return memo.result;
  if (!has_time()) return Set::none;
  const int level = std::min(level_of(a), level_of(b));
  const Value end = domain(level).high;
  const std::size_t first = edge_stack_.size();
  Cursor x(*this, a, level);
  Cursor y(*this, b, level);
  while (true) {
    const Value last = std::min(x->last, y->last);
    push_edge(first, last, apply<Which>(x->child, y->child));
    if (last == end) break;
    x.pass(last);
    y.pass(last);
  }
  const Set result = make(level, first);
  memo_for(a, b, {}, operation) = {a, b, {}, operation, result};
  return result;
}
template Set Diagrams::apply<Diagrams::Operation::unite>(Set, Set);
template Set Diagrams::apply<Diagrams::Operation::intersect>(Set, Set);
template Set Diagrams::apply<Diagrams::Operation::subtract>(Set, Set);

int Diagrams::add_steps(const Arrows& arrows, bool inverted) {
  int next = 0;
  for (const auto& [level, list] : std::views::reverse(arrows)) {
    Step& step = steps_.emplace_back(Step{level, list, next});
    for (Arrow& arrow : step.arrows) {
      if (inverted) std::swap(arrow.from, arrow.to);
    }
    next = static_cast<int>(steps_.size()) - 1;
  }
  return next;
}

Rewrite Diagrams::rewrite(const Arrows& arrows) {
  const auto [entry, is_new] = rewrites_.try_emplace(arrows);
  if (is_new) {
    const int inverse = add_steps(arrows, true);
    const int forward = add_steps(arrows, false);
    steps_[forward].inverse = inverse;
    entry->second = static_cast<Rewrite>(forward);
  }
  return entry->second;
}

Set Diagrams::relate(Set states, Set before, Set after, int step) {
  if (states == Set::none || before == Set::none || after == Set::none) return Set::none;
  if (step == 0) return intersect(intersect(states, before), after);
  const auto operation = static_cast<std::uint32_t>(number(Operation::count) + step);
  const Memo& memo = memo_for(states, before, after, operation);
  if (memo.a == states && memo.b == before && memo.c == after && memo.operation == operation)
    return memo.result;
  if (!has_time()) return Set::none;
  const int level = std::min({level_of(states), level_of(before), level_of(after)});
  Set result{};
  if (level >= steps_[step].level) {
    result = relate_at(states, before, after, step);
  } else {
    const std::size_t first = edge_stack_.size();
    Cursor x(*this, states, level);
    Cursor y(*this, before, level);
    Cursor z(*this, after, level);
    while (true) {
      const Value last = std::min({x->last, y->last, z->last});
      push_edge(first, last, relate(x->child, y->child, z->child, step));
      if (last == domain(level).high) break;
      x.pass(last);
      y.pass(last);
      z.pass(last);
    }
    result = make(level, first);
  }
  memo_for(states, before, after, operation) = {states, before, after, operation, result};
  return result;
}

Set Diagrams::relate_at(Set states, Set before, Set after, int step) {
  const int level = steps_[step].level;
  const std::size_t first_piece = piece_stack_.size();
  const auto add_pieces = [&](Interval target, Set state, Set guard, Cursor& filter) {
    for (Value low = target.low;; low = filter->last + 1) {
      filter.seek(low);
      const Set child = relate(state, guard, filter->child, steps_[step].next);
      if (child != Set::none) piece_stack_.push_back({{low, std::min(filter->last, target.high)}, child});
      if (filter->last >= target.high) break;
    }
  };
  for (const Arrow& arrow : steps_[step].arrows) {
    Cursor x(*this, states, level);
    Cursor y(*this, before, level);
    Cursor shifted(*this, after, level);
    const Number offset = Number{arrow.to.low} - arrow.from.low;
    for (Value low = arrow.from.low;;) {
      x.seek(low);
      y.seek(low);
      const Value last = std::min({x->last, y->last, arrow.from.high});
      if (x->child != Set::none && y->child != Set::none) {
        Cursor anew(*this, after, level);
        if (arrow.is_shift)
          add_pieces({static_cast<Value>(low + offset), static_cast<Value>(last + offset)}, x->child,
                     y->child, shifted);
        else
          add_pieces(arrow.to, x->child, y->child, anew);
      }
      if (last == arrow.from.high) break;
      low = last + 1;
    }
  }
  return join_pieces(level, first_piece);
}

// Where pieces overlap, their children are united.
Set Diagrams::join_pieces(int level, std::size_t first_piece) {
  const auto pieces_from = [&] { return std::span(piece_stack_).subspan(first_piece); };
  const auto by_low = [](const Piece& piece) { return piece.values.low; };
  if (!std::ranges::is_sorted(pieces_from(), {}, by_low)) std::ranges::sort(pieces_from(), {}, by_low);
  const std::size_t first = edge_stack_.size();
  const std::size_t end = piece_stack_.size();
  const Value highest = domain(level).high;
  std::size_t open = first_piece;  // those before it have ended
  for (Value low = domain(level).low;;) {
    while (open < end && piece_stack_[open].values.high < low) ++open;
    Value last = highest;
    Set child = Set::none;
    for (std::size_t at = open; at < end; ++at) {
      const Piece piece = piece_stack_[at];
      if (piece.values.low > low) {
        last = std::min(last, piece.values.low - 1);
        break;
      }
      if (piece.values.high < low) continue;
      last = std::min(last, piece.values.high);
      child = unite(child, piece.child);
    }
    push_edge(first, last, child);
    if (last == highest) break;
    low = last + 1;
  }
  piece_stack_.resize(first_piece);
  return make(level, first);
}

}  // namespace faden::check::ratchet::symbolic
