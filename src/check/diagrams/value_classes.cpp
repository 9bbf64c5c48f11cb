#include "check/diagrams/value_classes.hpp"

#include <algorithm>

namespace faden::check {

ValueClasses::ValueClasses(Forest& forest, std::vector<ValueClass> classes)
    : forest_(forest), classes_(std::move(classes)), tags_(forest.new_tags(3)) {}

bool ValueClasses::has(int slot) const { return std::ranges::count(classes_, slot, &ValueClass::slot) > 0; }

ValueClasses ValueClasses::without(const std::set<int>& slots) const {
  ValueClasses rest = *this;
  std::erase_if(rest.classes_, [&](const ValueClass& values) { return slots.contains(values.slot); });
  return rest;
}

ValueClasses ValueClasses::only(const std::set<int>& slots) const {
  ValueClasses some = *this;
  std::erase_if(some.classes_, [&](const ValueClass& values) { return !slots.contains(values.slot); });
  return some;
}

Node ValueClasses::at_slot(Node node, int slot, std::uint32_t tag, const std::function<Node(Node)>& change) {
  if (forest_.slot_of(node) < slot) return node;
  if (const auto known = forest_.recall(tag, node, static_cast<Node>(slot))) return *known;
  if (forest_.slot_of(node) == slot)
    return forest_.remember(tag, node, static_cast<Node>(slot), {}, change(node));
  Forest::Builder result(forest_, forest_.level_of(node));
  for (const Edge& edge : forest_.edges(node, forest_.level_of(node)))
    result.add(edge.end, at_slot(edge.child, slot, tag, change));
  return forest_.remember(tag, node, static_cast<Node>(slot), {}, result.finish());
}

// From within the class, a write into it is no change. From outside, it writes any value of the class.
Node ValueClasses::with_targets_merged(Node node, const ValueClass& values) {
  const int after = level_after(values.slot);
  std::vector<Range> sources;
  int begin = 0;
  for (const Edge& before : forest_.edges(node, level_before(values.slot))) {
    std::vector<Range> others;
    Node into = Node::empty;
    int first = 0;
    for (const Edge& edge : forest_.edges(before.child, after)) {
      if (first <= values.end && edge.end > values.begin + 1) into = forest_.unite(into, edge.child);
      others.push_back({first, std::min(edge.end, values.begin + 1), edge.child});
      others.push_back({std::max(first, values.end + 1), edge.end, edge.child});
      first = edge.end;
    }
    const Node rest = forest_.from_ranges(after, std::move(others));
    const Node outside =
        forest_.unite(rest, forest_.from_ranges(after, {{values.begin + 1, values.end + 1, into}}));
    sources.push_back({begin, std::min(before.end, values.begin), outside});
    sources.push_back(
        {std::max(begin, values.begin), std::min(before.end, values.end), forest_.unite(rest, into)});
    sources.push_back({std::max(begin, values.end), before.end, outside});
    begin = before.end;
  }
  return forest_.from_ranges(level_before(values.slot), std::move(sources));
}

Node ValueClasses::with_sources_merged(Node node, const ValueClass& values, Quantifier quantifier) {
  const Edges edges = forest_.edges(node, level_before(values.slot));
  std::optional<Node> merged;
  for (int value = values.begin; value < values.end; ++value) {
    if (!values.occurs[value]) continue;
    const Edge& edge = *edges.find(value);
    const Node others = merged.value_or(edge.child);
    merged = quantifier == Quantifier::some ? forest_.unite(others, edge.child)
                                            : forest_.intersect(others, edge.child);
    value = edge.end - 1;
  }
  std::vector<Range> sources{{values.begin, values.end, merged.value_or(Node::empty)}};
  int begin = 0;
  for (const Edge& edge : edges) {
    sources.push_back({begin, std::min(edge.end, values.begin), edge.child});
    sources.push_back({std::max(begin, values.end), edge.end, edge.child});
    begin = edge.end;
  }
  return forest_.from_ranges(level_before(values.slot), std::move(sources));
}

Node ValueClasses::merged(Node node, Quantifier quantifier) {
  for (const ValueClass& values : classes_)
    node = at_slot(node, values.slot, tags_, [&](Node part) { return with_targets_merged(part, values); });
  for (const ValueClass& values : classes_) {
    node = at_slot(node, values.slot, tags_ + 1 + number(quantifier),
                   [&](Node part) { return with_sources_merged(part, values, quantifier); });
  }
  return node;
}

Node ValueClasses::any_change() {
  Node changes = Node::all;
  for (const ValueClass& values : classes_) {
    const Node within = forest_.combine(forest_.holding(values.slot, values.begin, values.end),
                                        forest_.writing(values.slot, values.begin, values.end));
    changes = forest_.combine(changes, forest_.unite(Node::all, within));
  }
  return changes;
}

}  // namespace faden::check
