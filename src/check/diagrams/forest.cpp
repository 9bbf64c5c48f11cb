#include "check/diagrams/forest.hpp"

#include <algorithm>
#include <unordered_set>

namespace faden::check {
namespace {

constexpr std::size_t first_capacity = 1U << 10U;

}  // namespace

const Edge* Edges::find(int value) const {
  return std::ranges::upper_bound(begin(), end(), value, {}, &Edge::end);
}

Forest::Forest(std::vector<int> sizes, Budget& budget, std::string_view purpose)
    : sizes_(std::move(sizes)),
      budget_(budget),
      purpose_(purpose),
      table_(first_capacity),
      cache_(first_capacity) {
  leaf(0);
  leaf(1);
  records_.push_back({nullptr, 0, true, -1});
}

std::size_t Forest::bytes() const {
  return records_.capacity() * sizeof(Record) + edge_bytes_ + table_.size() * sizeof(Slot) +
         cache_.size() * sizeof(Entry) + leaves_.size() * 6 * sizeof(Number);
}

Node Forest::leaf(Number value) {
  const auto [entry, is_new] = leaves_.try_emplace(value, static_cast<Node>(records_.size()));
  if (is_new) {
    records_.push_back({nullptr, static_cast<std::uint32_t>(values_.size()), true, -1});
    values_.push_back(value);
  }
  return entry->second;
}

Node Forest::make(int level, std::size_t first) {
  const std::span<const Edge> edges = std::span(scratch_).subspan(first);
  const bool only_keeps = edges.size() == 2 && edges[0].end == 1 && edges[1].child == Node::empty;
  const bool is_redundant =
      level % 2 == 1 ? edges.size() == 1 : only_keeps || (edges.size() == 1 && edges[0].child == Node::empty);
  const Node node = is_redundant ? edges.front().child : intern(level, edges);
  scratch_.resize(first);
  return node;
}

Node Forest::intern(int level, std::span<const Edge> edges) {
  std::uint64_t mixed = level;
  for (const Edge& edge : edges)
    mixed = hash_of(mixed + (static_cast<std::uint64_t>(edge.child) << 32U) + edge.end);
  const auto hash = static_cast<std::uint32_t>(mixed);
  std::size_t at = hash & (table_.size() - 1);
  for (; table_[at].node != Node::empty; at = (at + 1) & (table_.size() - 1)) {
    if (table_[at].hash != hash) continue;
    const Record& other = record(table_[at].node);
    if (other.level == level && std::ranges::equal(edges, std::span(other.edges, other.count)))
      return table_[at].node;
  }
  if (edge_blocks_.empty() || edge_blocks_.back().capacity() - edge_blocks_.back().size() < edges.size()) {
    constexpr std::size_t largest_block = 1U << 18U;
    const std::size_t capacity =
        std::max(edges.size(), std::clamp(edge_bytes_ / 8, first_capacity, largest_block));
    edge_blocks_.emplace_back().reserve(capacity);
    edge_bytes_ += capacity * sizeof(Edge);
    look_at_budget();
  }
  std::vector<Edge>& block = edge_blocks_.back();
  block.insert(block.end(), edges.begin(), edges.end());
  const auto is_set = [&](const Edge& edge) { return record(edge.child).is_set; };
  const auto node = static_cast<Node>(records_.size());
  records_.push_back({block.data() + block.size() - edges.size(), static_cast<std::uint32_t>(edges.size()),
                      level % 2 == 1 && std::ranges::all_of(edges, is_set), level});
  table_[at] = {hash, node};
  if (records_.size() * 3 > table_.size() * 2) grow_table();
  return node;
}

void Forest::grow_table() {
  std::vector<Slot> larger(table_.size() * 2);
  for (const Slot& slot : table_) {
    if (slot.node == Node::empty) continue;
    std::size_t at = slot.hash & (larger.size() - 1);
    while (larger[at].node != Node::empty) at = (at + 1) & (larger.size() - 1);
    larger[at] = slot;
  }
  table_ = std::move(larger);
}

Node Forest::remember(std::uint32_t tag, Node a, Node b, Node c, Node result) {
  cache_[entry_index(tag, a, b, c)] = {tag, a, b, c, result};
  constexpr std::size_t stores_between_looks = 1U << 13U;
  if (++stores_ % stores_between_looks == 0) look_at_budget();
  // A result that is lost may cost a whole saturation to find again, so the cache keeps ahead of the work.
  if (stores_ * 2 > cache_.size() && cache_.size() * sizeof(Entry) * 8 < budget_.bytes()) {
    std::vector<Entry> entries(cache_.size() * 2);
    entries.swap(cache_);
    for (const Entry& entry : entries) {
      if (entry.tag != 0) cache_[entry_index(entry.tag, entry.a, entry.b, entry.c)] = entry;
    }
  }
  return result;
}

void Forest::look_at_budget() {
  // The tables need their room twice while they grow.
  const std::size_t reserve = records_.size() * sizeof(Record) + table_.size() * sizeof(Slot);
  budget_.allows({purpose_, std::ssize(records_), "nodes", bytes() + reserve});
}

Node Forest::from_ranges(int level, std::vector<Range> ranges) {
  const int size = sizes_[level >> 1] + (level % 2 == 0 ? 1 : 0);
  std::ranges::sort(ranges, {}, &Range::begin);
  std::vector<Range> open;
  auto next = ranges.begin();
  Builder node(*this, level);
  for (int at = 0; at < size;) {
    for (; next != ranges.end() && next->begin <= at; ++next) open.push_back(*next);
    std::erase_if(open, [&](const Range& range) { return range.end <= at; });
    at = next != ranges.end() ? std::min(next->begin, size) : size;
    Node child = Node::empty;
    for (const Range& range : open) {
      at = std::min(at, range.end);
      child = unite(child, range.child);
    }
    node.add(at, child);
  }
  return node.finish();
}

Node Forest::unite(Node a, Node b) {
  return apply(union_tag, std::min(a, b), std::max(a, b), [&](Node x, Node y) -> std::optional<Node> {
    if (x == y || y == Node::empty || (x == Node::all && record(y).is_set)) return x;
    if (x == Node::empty || (y == Node::all && record(x).is_set)) return y;
    return std::nullopt;
  });
}

Node Forest::intersect(Node a, Node b) {
  return apply(intersection_tag, std::min(a, b), std::max(a, b), [&](Node x, Node y) -> std::optional<Node> {
    if (x == y || x == Node::empty || (y == Node::all && record(x).is_set)) return x;
    if (y == Node::empty || (x == Node::all && record(y).is_set)) return y;
    return std::nullopt;
  });
}

Node Forest::subtract(Node a, Node b) {
  return apply(difference_tag, a, b, [&](Node x, Node y) -> std::optional<Node> {
    if (x == y || x == Node::empty || (y == Node::all && record(x).is_set)) return Node::empty;
    return y == Node::empty ? std::optional(x) : std::nullopt;
  });
}

Node Forest::combine(Node a, Node b) {
  return apply(combination_tag, a, b, [](Node x, Node y) -> std::optional<Node> {
    if (x == Node::empty || y == Node::all) return x;
    return y == Node::empty || x == Node::all ? std::optional(y) : std::nullopt;
  });
}

Node Forest::slot_list(std::vector<int> slots) {
  std::ranges::sort(slots);
  Node list = Node::all;
  for (const int slot : slots) list = from_ranges(level_before(slot), {{0, 1, list}});
  return list;
}

Node Forest::forget(Node set, Node slots) {
  const int level = level_of(set);
  while (level_of(slots) > level) slots = record(slots).edges->child;
  if (level_of(slots) < 0) return set;
  if (const auto known = recall(forget_tag, set, slots)) return *known;
  const Edges branches = edges(set, level);
  if (level_of(slots) == level) {
    Node result = Node::empty;
    for (const Edge& edge : branches) result = unite(result, forget(edge.child, slots));
    return remember(forget_tag, set, slots, {}, result);
  }
  Builder result(*this, level);
  for (const Edge& edge : branches) result.add(edge.end, forget(edge.child, slots));
  return remember(forget_tag, set, slots, {}, result.finish());
}

Node Forest::cut_from(Node node, int slot) {
  if (slot_of(node) < slot) return node;
  if (const auto known = recall(cut_tag, node, static_cast<Node>(slot))) return *known;
  Node result = Node::empty;
  for (const Edge& edge : edges(node, level_of(node))) result = unite(result, cut_from(edge.child, slot));
  return remember(cut_tag, node, static_cast<Node>(slot), {}, result);
}

Node Forest::simplify(Node node, Node care) {
  if (care == Node::empty) return care;
  if (level_of(node) < 0 || care == Node::all) return node;
  if (const auto known = recall(simplify_tag, node, care)) return *known;
  const int level = std::max(level_of(node), level_of(care));
  std::vector<std::pair<Edge, Node>> parts;  // with their care
  const Edges cares =
      level % 2 == 1 ? edges(care, level) : Edges({size_of(level >> 1) + 1, care}, std::nullopt);
  int begin = 0;
  Node merged = Node::empty;
  for (const Edge& edge : edges(node, level)) {
    for (const Edge* cared = cares.find(begin); begin < edge.end; ++cared) {
      begin = std::min(edge.end, cared->end);
      parts.push_back({{begin, edge.child}, cared->child});
      if (level % 2 == 1 && level_of(node) == level)
        merged = unite(merged, combine(cared->child, edge.child));
    }
  }
  if (level_of(node) < level) merged = node;
  // The level can go if its branches never disagree where they matter.
  const auto agrees = [&](const std::pair<Edge, Node>& part) {
    return merged == node || combine(part.second, merged) == combine(part.second, part.first.child);
  };
  if (level % 2 == 1 && std::ranges::all_of(parts, agrees)) {
    Node any_care = Node::empty;
    for (const auto& part : parts) any_care = unite(any_care, part.second);
    return remember(simplify_tag, node, care, {}, simplify(merged, any_care));
  }
  Builder result(*this, level);
  for (const auto& [edge, cared] : parts) result.add(edge.end, simplify(edge.child, cared));
  return remember(simplify_tag, node, care, {}, result.finish());
}

std::vector<int> Forest::any_state(Node set) const {
  std::vector<int> values(sizes_.size());
  while (level_of(set) >= 0) {
    const Edges branches = edges(set, level_of(set));
    const Edge* edge = branches.end() - 1;
    while (edge->child == Node::empty) --edge;
    values[slot_of(set)] = edge->end - 1;
    set = edge->child;
  }
  return values;
}

std::vector<Node> Forest::nodes_of(Node root) const {
  std::unordered_set<Node> seen{root};
  std::vector<Node> nodes{root};
  for (std::size_t at = 0; at < nodes.size(); ++at) {
    if (level_of(nodes[at]) < 0) continue;
    for (const Edge& edge : edges(nodes[at], level_of(nodes[at]))) {
      if (seen.insert(edge.child).second) nodes.push_back(edge.child);
    }
  }
  return nodes;
}

std::vector<bool> Forest::support(Node root) const {
  std::vector<bool> is_read(sizes_.size());
  for (const Node node : nodes_of(root)) {
    if (level_of(node) >= 0) is_read[slot_of(node)] = true;
  }
  return is_read;
}

double Forest::state_count(Node set) const {
  std::unordered_map<Node, double> counts{{Node::empty, 0}, {Node::all, 1}};
  // Over the slots below `above`.
  const auto count = [&](const auto& self, Node node, int above) -> double {
    if (!counts.contains(node)) {
      double sum = 0;
      int begin = 0;
      for (const Edge& edge : edges(node, level_of(node))) {
        sum += (edge.end - begin) * self(self, edge.child, slot_of(node));
        begin = edge.end;
      }
      counts[node] = sum;
    }
    double result = counts[node];
    for (int slot = slot_of(node) + 1; slot < above && result > 0; ++slot) result *= sizes_[slot];
    return result;
  };
  return count(count, set, slots());
}

}  // namespace faden::check
