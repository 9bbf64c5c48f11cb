#include "check/diagrams/forest.hpp"

#include <algorithm>
#include <set>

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

bool Forest::overlap(Node a, Node b) {
  if (a == Node::empty || b == Node::empty) return false;
  if (a == Node::all || b == Node::all || a == b) return true;
  if (const auto known = recall(overlap_tag, a, b)) return *known == Node::all;
  const int level = std::max(level_of(a), level_of(b));
  const Edges others = edges(b, level);
  bool is_found = false;
  int begin = 0;
  for (const Edge& edge : edges(a, level)) {
    for (const Edge* other = others.find(begin); !is_found && begin < edge.end; ++other) {
      is_found = overlap(edge.child, other->child);
      begin = std::min(edge.end, other->end);
    }
    if (is_found) break;
  }
  return remember(overlap_tag, a, b, {}, is_found ? Node::all : Node::empty) == Node::all;
}

Node Forest::combine(Node a, Node b) {
  return apply(combination_tag, a, b, [](Node x, Node y) -> std::optional<Node> {
    if (x == Node::empty || y == Node::all) return x;
    return y == Node::empty || x == Node::all ? std::optional(y) : std::nullopt;
  });
}

// By halves, since a union that grows by each of many small parts is built again and again.
template <class Part>
Node Forest::union_over(const Edge* first, const Edge* last, const Part& part) {
  if (last - first == 1) return part(first->child);
  const Edge* middle = first + (last - first) / 2;
  const Node half = union_over(first, middle, part);
  return unite(half, union_over(middle, last, part));
}

Node Forest::slot_list(std::vector<int> slots) {
  std::ranges::sort(slots);
  Node list = Node::all;
  for (const int slot : slots) list = from_ranges(level_before(slot), {{0, 1, list}});
  return list;
}

Node Forest::forget(Node node, Node slots) {
  while (slot_of(slots) > slot_of(node)) slots = record(slots).edges->child;
  if (level_of(slots) < 0) return node;
  if (const auto known = recall(forget_tag, node, slots)) return *known;
  const Edges branches = edges(node, level_of(node));
  if (slot_of(slots) == slot_of(node)) {
    const auto rest = [&](Node child) { return forget(child, slots); };
    return remember(forget_tag, node, slots, {}, union_over(branches.begin(), branches.end(), rest));
  }
  Builder result(*this, level_of(node));
  for (const Edge& edge : branches) result.add(edge.end, forget(edge.child, slots));
  return remember(forget_tag, node, slots, {}, result.finish());
}

Node Forest::cofactor(Node node, int slot, int value) {
  const int level = level_of(node);
  if (level <= level_before(slot)) return edges(node, level_before(slot)).find(value)->child;
  const auto slot_key = static_cast<Node>(slot);
  const auto value_key = static_cast<Node>(value);
  if (const auto known = recall(cofactor_tag, node, slot_key, value_key)) return *known;
  Builder result(*this, level);
  for (const Edge& edge : edges(node, level)) result.add(edge.end, cofactor(edge.child, slot, value));
  return remember(cofactor_tag, node, slot_key, value_key, result.finish());
}

Node Forest::normalise(Node relation) {
  if (record(relation).is_set) return relation;
  if (const auto known = recall(normal_tag, relation, {})) return *known;
  const int slot = slot_of(relation);
  Builder result(*this, level_before(slot));
  int done = 0;
  for (const Edge& before : edges(relation, level_before(slot))) {
    Builder afters(*this, level_after(slot));
    for (const Edge& after : edges(before.child, level_after(slot)))
      afters.add(after.end, normalise(after.child));
    const Node plain = afters.finish();
    int first = 0;
    for (const Edge& after : edges(plain, level_after(slot))) {
      const int end = after.child == Node::empty ? 0 : std::min(before.end, after.end - 1);
      for (int value = std::max(done, first - 1); value < end; done = ++value) {
        if (value > done) result.add(value, plain);
        const Node same = from_ranges(level_after(slot), {{value + 1, value + 2, after.child}});
        result.add(value + 1, unite(subtract(plain, same), after.child));
      }
      first = after.end;
    }
    if (done < before.end) result.add(done = before.end, plain);
  }
  return remember(normal_tag, relation, {}, {}, result.finish());
}

Node Forest::any_change(std::vector<int> slots) {
  std::ranges::sort(slots);
  Node changes = Node::all;
  for (const int slot : slots) changes = from_ranges(level_after(slot), {{0, size_of(slot) + 1, changes}});
  return changes;
}

Node Forest::cut_from(Node node, int slot) {
  if (slot_of(node) < slot) return node;
  if (const auto known = recall(cut_tag, node, static_cast<Node>(slot))) return *known;
  const Edges branches = edges(node, level_of(node));
  const auto rest = [&](Node child) { return cut_from(child, slot); };
  return remember(cut_tag, node, static_cast<Node>(slot), {},
                  union_over(branches.begin(), branches.end(), rest));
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
    const Edge* edge = branches.begin();
    for (; edge->child == Node::empty; ++edge) values[slot_of(set)] = edge->end;
    set = edge->child;
  }
  return values;
}

std::vector<Node> Forest::nodes_of(Node root, std::size_t most) const {
  is_seen_.resize(records_.size());
  std::vector<Node> nodes{root};
  for (std::size_t at = 0; at < nodes.size() && nodes.size() <= most; ++at) {
    if (level_of(nodes[at]) < 0) continue;
    for (const Edge& edge : edges(nodes[at], level_of(nodes[at]))) {
      if (!is_seen_[number(edge.child)]) nodes.push_back(edge.child);
      is_seen_[number(edge.child)] = true;
    }
  }
  for (const Node node : nodes) is_seen_[number(node)] = false;
  return nodes;
}

std::vector<bool> Forest::support(Node root) const {
  std::vector<bool> is_read(sizes_.size());
  for (const Node node : nodes_of(root)) {
    if (level_of(node) >= 0) is_read[slot_of(node)] = true;
  }
  return is_read;
}

std::vector<Node> Forest::values_by_slot(Node set) {
  std::vector<std::set<std::pair<int, int>>> runs(slots());
  std::vector<int> skips(slots() + 1);  // how many more edges pass over a slot than over the one below
  const auto skip = [&](int from, Node to) {
    ++skips[slot_of(to) + 1];
    --skips[from];
  };
  skip(slots(), set);
  for (const Node node : nodes_of(set)) {
    if (level_of(node) < 0) continue;
    int begin = 0;
    for (const Edge& edge : edges(node, level_of(node))) {
      if (edge.child != Node::empty) {
        runs[slot_of(node)].emplace(begin, edge.end);
        skip(slot_of(node), edge.child);
      }
      begin = edge.end;
    }
  }
  std::vector<Node> values;
  for (int slot = 0, passing = 0; slot < slots(); ++slot) {
    std::vector<Range> ranges;
    for (const auto& [begin, end] : runs[slot]) ranges.push_back({begin, end, Node::all});
    passing += skips[slot];
    values.push_back(passing > 0 ? Node::all : from_ranges(level_before(slot), std::move(ranges)));
  }
  return values;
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
