#include "check/ratchet/symbolic/queries.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

namespace faden::check::ratchet::symbolic {
namespace {

Set child_at(const Diagrams& diagrams, Set set, int level, Value value) {
  if (diagrams.level_of(set) != level) return set;
  return std::ranges::lower_bound(diagrams.edges_of(set), value, {}, &Diagrams::Edge::last)->child;
}

std::vector<Interval> joined(std::vector<Interval> intervals) {
  std::ranges::sort(intervals);
  std::vector<Interval> result;
  for (const Interval& interval : intervals) {
    if (result.empty() || Number{result.back().high} + 1 < interval.low) result.push_back(interval);
    result.back().high = std::max(result.back().high, interval.high);
  }
  return result;
}

}  // namespace

std::vector<Set> nodes_of(const Diagrams& diagrams, Set set) {
  if (set <= Set::all) return {};
  std::vector<Set> nodes{set};
  // Open addressing, since this runs for every guard and a node-based table would be most of its cost.
  std::vector<Set> seen(16);
  const auto is_new = [&](Set node) {
    std::size_t at = (static_cast<std::size_t>(node) * 0x9e3779b97f4a7c15U >> 32U) & (seen.size() - 1);
    while (seen[at] != Set::none && seen[at] != node) at = (at + 1) & (seen.size() - 1);
    if (seen[at] == node) return false;
    seen[at] = node;
    return true;
  };
  for (std::size_t next = 0; next < nodes.size(); ++next) {
    for (const Diagrams::Edge& edge : diagrams.edges_of(nodes[next])) {
      if (edge.child <= Set::all || !is_new(edge.child)) continue;
      nodes.push_back(edge.child);
      if (nodes.size() * 2 < seen.size()) continue;
      seen.assign(seen.size() * 4, Set::none);
      std::ranges::for_each(nodes, is_new);
    }
  }
  return nodes;
}

std::vector<int> support_of(const Diagrams& diagrams, Set set) {
  std::vector<int> levels;
  for (const Set node : nodes_of(diagrams, set)) levels.push_back(diagrams.level_of(node));
  std::ranges::sort(levels);
  levels.erase(std::ranges::unique(levels).begin(), levels.end());
  return levels;
}

std::vector<Interval> values_in(const Diagrams& diagrams, Set set, int level) {
  if (set == Set::none) return {};
  bool is_skipped = diagrams.level_of(set) > level;
  std::vector<Interval> values;
  for (const Set node : nodes_of(diagrams, set)) {
    for_each_edge(diagrams, node, [&](Interval interval, Set child) {
      if (child == Set::none) return;
      if (diagrams.level_of(node) == level) values.push_back(interval);
      is_skipped = is_skipped || (diagrams.level_of(node) < level && diagrams.level_of(child) > level);
    });
  }
  return is_skipped ? std::vector{diagrams.domain(level)} : joined(std::move(values));
}

Set set_of(Diagrams& diagrams, const Point& point) {
  Set set = Set::all;
  for (int level = diagrams.levels() - 1; level >= 0; --level)
    set = diagrams.between(level, point[level], point[level], set);
  return set;
}

bool contains(const Diagrams& diagrams, Set set, const Point& point) {
  while (set > Set::all) set = child_at(diagrams, set, diagrams.level_of(set), point[diagrams.level_of(set)]);
  return set == Set::all;
}

Point pick(const Diagrams& diagrams, Set set, const std::function<std::vector<Value>(int)>& wishes) {
  Point point;
  for (int level = 0; level < diagrams.levels(); ++level) {
    std::vector<Value> candidates = wishes(level);
    candidates.push_back(diagrams.domain(level).low);
    if (diagrams.level_of(set) == level) candidates.push_back(diagrams.edges_of(set).front().last + 1);
    const auto is_member = [&](Value value) { return child_at(diagrams, set, level, value) != Set::none; };
    const auto found = std::ranges::find_if(candidates, is_member);
    point.push_back(found != candidates.end() ? *found : candidates.back());
    set = child_at(diagrams, set, level, point.back());
  }
  return point;
}

bool covers(std::span<const Interval> intervals, Number value) {
  return std::ranges::any_of(
      intervals, [&](Interval interval) { return value >= interval.low && value <= interval.high; });
}

std::vector<Interval> as_intervals(std::vector<Value> values) {
  std::vector<Interval> intervals(values.size());
  std::ranges::transform(values, intervals.begin(), [](Value value) { return Interval{value, value}; });
  return joined(std::move(intervals));
}

Set fewer_than(Diagrams& diagrams, const std::vector<int>& levels, Interval counted, Number limit) {
  if (limit <= 0) return Set::none;
  if (limit > std::ssize(levels)) return Set::all;
  std::vector<Set> fewer(limit + 1, Set::all);  // than the index, among the levels so far
  fewer[0] = Set::none;
  for (const int level : std::views::reverse(levels)) {
    for (Number count = limit; count > 0; --count) {
      const Set other = diagrams.subtract(fewer[count], diagrams.between(level, counted.low, counted.high));
      fewer[count] =
          diagrams.unite(other, diagrams.between(level, counted.low, counted.high, fewer[count - 1]));
    }
  }
  return fewer[limit];
}

Set surely_within(Diagrams& diagrams, Set set, Rewrite rewrite) {
  return diagrams.complement(diagrams.image(diagrams.complement(set), Set::all, rewrite));
}

std::vector<int> levels_besides(const Diagrams& diagrams, const std::vector<int>& levels) {
  std::vector<int> others;
  for (int level = 0; level < diagrams.levels(); ++level) {
    if (std::ranges::count(levels, level) == 0) others.push_back(level);
  }
  return others;
}

Rewrite forgetting(Diagrams& diagrams, const std::vector<int>& levels) {
  Arrows arrows;
  for (const int level : levels) arrows[level] = {{diagrams.domain(level), diagrams.domain(level)}};
  return diagrams.rewrite(arrows);
}

}  // namespace faden::check::ratchet::symbolic
