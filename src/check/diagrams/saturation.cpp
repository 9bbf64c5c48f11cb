#include "check/diagrams/saturation.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace faden::check {
namespace {

// Calls `visit(before, to_begin, to_end)` for each pair of edges in a slot, with `before.child` as the rest
// of the relation. `to_begin` is -1 where the value stays.
void for_each_arc(const Forest& forest, Node relation, int slot, auto visit) {
  int begin = 0;
  for (const Edge& before : forest.edges(relation, level_before(slot))) {
    int first = 0;
    for (const Edge& after : forest.edges(before.child, level_after(slot))) {
      const Range source{begin, before.end, after.child};
      if (after.child != Node::empty && first == 0) visit(source, -1, -1);
      if (after.child != Node::empty && after.end > 1) visit(source, std::max(first, 1) - 1, after.end - 1);
      first = after.end;
    }
    begin = before.end;
  }
}

Node invert(Forest& forest, Node relation, std::unordered_map<Node, Node>& known) {
  if (forest.level_of(relation) < 0) return relation;
  if (forest.is_spent()) return Node::empty;
  if (const auto entry = known.find(relation); entry != known.end()) return entry->second;
  const int slot = forest.slot_of(relation);
  std::map<std::pair<int, int>, std::vector<Range>> targets;
  for_each_arc(forest, relation, slot, [&](Range source, int to_begin, int to_end) {
    const Node rest = invert(forest, source.child, known);
    if (to_begin < 0)
      targets[{source.begin, source.end}].push_back({0, 1, rest});
    else
      targets[{to_begin, to_end}].push_back({source.begin + 1, source.end + 1, rest});
  });
  std::vector<Range> sources;
  sources.reserve(targets.size());
  for (auto& [source, ranges] : targets)
    sources.push_back(
        {source.first, source.second, forest.from_ranges(level_after(slot), std::move(ranges))});
  return known[relation] = forest.from_ranges(level_before(slot), std::move(sources));
}

// The part of a relation that neither reads nor writes its first variable.
Node independent_part(Forest& forest, Node relation) {
  const int slot = forest.slot_of(relation);
  std::optional<Node> common;
  for (const Edge& before : forest.edges(relation, level_before(slot))) {
    const Node kept = forest.edges(before.child, level_after(slot)).begin()->child;
    common = forest.intersect(common.value_or(kept), kept);
  }
  return *common;
}

}  // namespace

Node inverse(Forest& forest, Node relation) {
  std::unordered_map<Node, Node> known;
  return invert(forest, relation, known);
}

// A node while it grows.
class Saturation::Row {
 public:
  Row(Forest& forest, std::vector<Cell>& cells, int slot) : forest_(forest), cells_(cells), slot_(slot) {
    cells_.assign(1, {forest.size_of(slot), Node::empty, false});
  }

  void add(Range range) {
    if (range.child == Node::empty) return;
    std::size_t at = std::ranges::upper_bound(cells_, range.begin, {}, &Cell::end) - cells_.begin();
    for (int begin = range.begin; begin < range.end; begin = cells_[at++].end) {
      const Cell old = cells_[at];
      const Node united = forest_.unite(old.child, range.child);
      if (united == old.child) continue;
      if (begin > begin_of(at)) insert(at++, {begin, old.child, old.is_new});
      if (range.end < old.end) insert(at, old);
      cells_[at] = {std::min(range.end, old.end), united, true};
    }
  }

  // Sweeps up and down, so that a chain of values is followed to its end in either direction.
  std::optional<Range> take_new() {
    for (int turns = 0; turns < 3; ++turns, goes_up_ = !goes_up_) {
      auto at = std::ranges::upper_bound(cells_, cursor_, {}, &Cell::end) - cells_.begin();
      for (; at >= 0 && at < std::ssize(cells_); at += goes_up_ ? 1 : -1) {
        Cell& cell = cells_[at];
        if (!cell.is_new) continue;
        cell.is_new = false;
        cursor_ = begin_of(at);
        return Range{cursor_, cell.end, cell.child};
      }
      cursor_ = goes_up_ ? cells_.back().end - 1 : 0;
    }
    return std::nullopt;
  }

  Node finish() {
    Forest::Builder node(forest_, level_before(slot_));
    for (const Cell& cell : cells_) node.add(cell.end, cell.child);
    return node.finish();
  }

 private:
  int begin_of(std::size_t at) const { return at == 0 ? 0 : cells_[at - 1].end; }
  void insert(std::size_t at, Cell cell) {
    cells_.insert(cells_.begin() + static_cast<std::ptrdiff_t>(at), cell);
  }

  Forest& forest_;
  std::vector<Cell>& cells_;
  int slot_;
  int cursor_ = 0;
  bool goes_up_ = true;
};

Saturation::Saturation(Forest& forest, std::span<const Node> relations)
    : forest_(forest),
      tags_(forest.new_tags(forest.slots())),
      segments_(forest.slots()),
      rows_(forest.slots()) {
  // Each part of a relation begins as low as it can, where it is fired least often.
  std::vector<std::vector<Node>> by_slot(forest.slots());
  for (Node relation : relations) {
    while (forest.level_of(relation) >= 0 && !forest.is_spent()) {
      const Node lower = independent_part(forest, relation);
      by_slot[forest.slot_of(relation)].push_back(forest.subtract(relation, lower));
      relation = lower;
    }
  }
  for (int slot = 0; slot < forest.slots(); ++slot) {
    if (!by_slot[slot].empty()) add_segments(slot, by_slot[slot]);
    const int lower = slot > 0 ? busy_slots_.back() : -1;
    busy_slots_.push_back(by_slot[slot].empty() ? lower : slot);
  }
}

void Saturation::add_segments(int slot, const std::vector<Node>& relations) {
  std::vector<std::pair<Range, Arc>> arcs;
  std::vector<int> ends{forest_.size_of(slot)};
  for (const Node relation : relations) {
    for_each_arc(forest_, relation, slot, [&](Range source, int to_begin, int to_end) {
      arcs.emplace_back(source, Arc{to_begin, to_end, source.child});
      ends.insert(ends.end(), {source.begin, source.end});
    });
  }
  std::ranges::sort(ends);
  std::vector<Segment>& segments = segments_[slot];
  for (const int end : ends) {
    if (end > (segments.empty() ? 0 : segments.back().end)) segments.push_back({end, {}});
  }
  for (const auto& [source, arc] : arcs) {
    for (auto segment = std::ranges::upper_bound(segments, source.begin, {}, &Segment::end);
         segment != segments.end() && segment->end <= source.end; ++segment)
      segment->arcs.push_back(arc);
  }
  // One image of a union costs about as much as one of its parts.
  for (Segment& segment : segments) {
    std::map<std::pair<int, int>, Node> by_target;
    for (const Arc& arc : segment.arcs) {
      Node& rest = by_target[{arc.to_begin, arc.to_end}];
      rest = forest_.unite(rest, arc.rest);
    }
    segment.arcs.clear();
    for (const auto& [target, rest] : by_target) segment.arcs.push_back({target.first, target.second, rest});
  }
}

Node Saturation::closure(Node set, Node within) {
  return saturate(forest_.intersect(set, within), within, forest_.slots() - 1);
}

Node Saturation::closure_after(Node set, Node relation, Node within) {
  return image(set, relation, within, forest_.slots() - 1);
}

// The highest slot up to this one at which there is anything to do.
int Saturation::first_slot(int slot, std::initializer_list<Node> nodes) const {
  int first = slot < 0 ? -1 : busy_slots_[slot];
  for (const Node node : nodes) first = std::max(first, forest_.slot_of(node));
  return first;
}

Node Saturation::saturate(Node set, Node within, int slot) {
  if (set == Node::empty || set == within || slot < 0 || busy_slots_[slot] < 0) return set;
  slot = first_slot(slot, {set, within});
  if (const auto known = forest_.recall(tags_ + slot, set, Node::all, within)) return *known;
  const Edges bounds = forest_.edges(within, level_before(slot));
  Row row(forest_, rows_[slot], slot);
  int begin = 0;
  for (const Edge& edge : forest_.edges(set, level_before(slot))) {
    if (edge.child != Node::empty)
      fire(row, {begin, edge.end, edge.child}, {-1, -1, Node::all}, bounds, slot);
    begin = edge.end;
  }
  return forest_.remember(tags_ + slot, set, Node::all, within, close(row, within, slot));
}

Node Saturation::image(Node set, Node relation, Node within, int slot) {
  if (set == Node::empty || relation == Node::empty || within == Node::empty) return Node::empty;
  if (relation == Node::all) return saturate(forest_.intersect(set, within), within, slot);
  slot = first_slot(slot, {set, relation, within});
  if (const auto known = forest_.recall(tags_ + slot, set, relation, within)) return *known;
  const Edges bounds = forest_.edges(within, level_before(slot));
  const Edges befores = forest_.edges(relation, level_before(slot));
  Row row(forest_, rows_[slot], slot);
  int begin = 0;
  for (const Edge& edge : forest_.edges(set, level_before(slot))) {
    for (const Edge* before = befores.find(begin); edge.child != Node::empty && begin < edge.end; ++before) {
      const Range source{begin, std::min(edge.end, before->end), edge.child};
      int first = 0;
      for (const Edge& after : forest_.edges(before->child, level_after(slot))) {
        if (first == 0) fire(row, source, {-1, -1, after.child}, bounds, slot);
        if (after.end > 1)
          fire(row, source, {std::max(first, 1) - 1, after.end - 1, after.child}, bounds, slot);
        first = after.end;
      }
      begin = source.end;
    }
    begin = edge.end;
  }
  return forest_.remember(tags_ + slot, set, relation, within, close(row, within, slot));
}

void Saturation::fire(Row& row, Range source, const Arc& arc, const Edges& within, int slot) {
  if (arc.rest == Node::empty) return;
  int begin = arc.to_begin < 0 ? source.begin : arc.to_begin;
  const int end = arc.to_begin < 0 ? source.end : arc.to_end;
  for (const Edge* bound = within.find(begin); begin < end; begin = (bound++)->end)
    row.add({begin, std::min(end, bound->end), image(source.child, arc.rest, bound->child, slot - 1)});
}

Node Saturation::close(Row& row, Node within, int slot) {
  const std::vector<Segment>& segments = segments_[slot];
  const Node first = row.finish();
  if (segments.empty() || first == Node::empty || first == within) return first;
  // Many images end in a node that has been closed before.
  if (const auto known = forest_.recall(tags_ + slot, first, Node::all, within)) return *known;
  const Edges bounds = forest_.edges(within, level_before(slot));
  while (const std::optional<Range> cell = row.take_new()) {
    if (forest_.is_spent()) return Node::empty;
    auto segment = std::ranges::upper_bound(segments, cell->begin, {}, &Segment::end);
    for (int begin = cell->begin; begin < cell->end; begin = (segment++)->end) {
      const Range source{begin, std::min(cell->end, segment->end), cell->child};
      for (const Arc& arc : segment->arcs) fire(row, source, arc, bounds, slot);
    }
  }
  const Node closed = row.finish();
  forest_.remember(tags_ + slot, closed, Node::all, within, closed);
  return forest_.remember(tags_ + slot, first, Node::all, within, closed);
}

}  // namespace faden::check
