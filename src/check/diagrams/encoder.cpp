#include "check/diagrams/encoder.hpp"

#include <algorithm>

namespace faden::check {
namespace {

// After one for each Op.
enum EncoderTag : std::uint8_t {
  truth_tag = number(Op::hand_count) + 1,
  where_tag,
  property_tag,
  group_tag,
  grouped_tag,
  then_tag,
  assignment_tag,
  tag_count,
};

}  // namespace

void Layout::add(const Model& model, VarId variable, int extra) {
  const Number size = model.bounds[variable].high - model.bounds[variable].low + 1;
  if (size < 2 || size > most_values_in_a_slot) return;
  slots[variable] = static_cast<int>(sizes.size());
  sizes.push_back(static_cast<int>(size) + extra);
}

Encoder::Encoder(const Model& model, Forest& forest, Slots slots, std::span<const LooseItem> loose_items)
    : model_(model),
      forest_(forest),
      slots_(std::move(slots)),
      loose_items_(slots_.size()),
      variables_(forest.slots()),
      tags_(forest.new_tags(tag_count)) {
  for (const LooseItem& item : loose_items) loose_items_[item.variable] = &item;
  for (const VarId variable : slots_.ids()) {
    if (slots_[variable] != hidden) variables_[slots_[variable]] = variable;
  }
}

void Encoder::substitute(VarId variable, Node function) {
  functions_.clear();
  substitutes_[variable] = function;
}

Encoder Encoder::with_known_hands() const {
  Encoder other = *this;
  other.functions_.clear();
  other.knows_hands_ = true;
  return other;
}

template <class Leaf>
Node Encoder::map_leaves(std::uint32_t tag, Node function, Node detail, const Leaf& leaf) {
  return forest_.apply(tags_ + tag, function, detail, [&](Node node, Node) {
    return forest_.level_of(node) < 0 ? std::optional(leaf(node)) : std::nullopt;
  });
}

Node Encoder::mapped(Node function, const std::function<Number(Number)>& map) {
  return map_leaves(forest_.new_tags(1) - tags_, function, Node::all, [&](Node leaf) {
    return leaf == Node::unknown ? leaf : forest_.leaf(map(forest_.value_of(leaf)));
  });
}

// A value that never occurs is taken for one that does.
Node Encoder::leaf_for(VarId variable, Number value) {
  if (const LooseItem* item = loose_items_[variable]) {
    if (value == item->in_hand()) return forest_.leaf(number(Location::carried));
    if (value >= item->first_group()) return Node::unknown;
    return item->placed[value] ? forest_.leaf(value) : Node::empty;
  }
  if (variable == model_.world->player.here)
    return model_.positions[value] ? forest_.leaf(value) : Node::empty;
  if (value > model_.bounds[variable].high) return Node::unknown;
  if (const auto targets = model_.jump_targets.find(variable); targets != model_.jump_targets.end())
    return forest_.leaf(targets->second.contains(value) ? value : *targets->second.begin());
  const ItemId item = model_.item_located_by(variable);
  return item == Noun::none || model_.locations[item][value] ? forest_.leaf(value) : Node::empty;
}

Node Encoder::function(VarId variable) {
  if (const auto entry = substitutes_.find(variable); entry != substitutes_.end()) return entry->second;
  const int slot = slots_[variable];
  const Bounds bounds = model_.bounds[variable];
  if (slot == hidden) return bounds.low == bounds.high ? forest_.leaf(bounds.low) : Node::unknown;
  Forest::Builder node(forest_, level_before(slot));
  for (int index = 0; index < forest_.size_of(slot); ++index)
    node.add(index + 1, leaf_for(variable, bounds.low + index));
  return node.finish();
}

// The states in which the item's value is a group that has the location.
Node Encoder::may_lie_at(const LooseItem& item, Node location) {
  const Node key = forest_.leaf(2 * number(item.item) + (knows_hands_ ? 1 : 0));
  const Node groups = map_leaves(group_tag, location, key, [&](Node leaf) {
    if (leaf == Node::unknown) return leaf;
    const Number value = forest_.value_of(leaf);
    const bool is_known = knows_hands_ && value == number(Location::carried);
    return item.covers(value) && !is_known ? forest_.leaf(item.value_at(value)) : Node::empty;
  });
  Node states = Node::empty;
  for (int value = item.first_group(); value < item.in_hand(); ++value)
    states = forest_.unite(states, forest_.intersect(is(item.variable, value), where(groups, value)));
  return states;
}

// It is unknown where a loose or hidden item is, but known where it is not.
Node Encoder::may_have_value(VarId variable, Node value) {
  if (const LooseItem* item = loose_items_[variable]) {
    const Node is_loose = is_between(variable, item->first_group(), item->in_hand() - 1);
    return forest_.subtract(Node::all, forest_.subtract(is_loose, may_lie_at(*item, value)));
  }
  const ItemId item = model_.item_located_by(variable);
  if (item == Noun::none || slots_[variable] != hidden) return Node::all;
  const std::vector<bool>& locations = model_.locations[item];
  return may_hold(
      mapped(value, [&](Number at) { return at >= 0 && at < std::ssize(locations) && locations[at]; }));
}

// A loose item is not where a hidden one is, if their possible locations are apart.
Node Encoder::may_meet(VarId variable, VarId other) {
  const ItemId item = model_.item_located_by(other);
  if (loose_items_[variable] == nullptr || item == Noun::none || slots_[other] != hidden) return Node::all;
  Node states = Node::empty;
  for (int location = 0; location < std::ssize(model_.locations[item]); ++location) {
    if (model_.locations[item][location])
      states = forest_.unite(states, may_have_value(variable, forest_.leaf(location)));
  }
  return states;
}

Node Encoder::equality(TermId a, TermId b) {
  Node result = compute(Op::equal, function(a), function(b));
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    const Term& term = model_.terms[one];
    const auto variable = static_cast<VarId>(term.value);
    if (term.kind != Term::Kind::variable || substitutes_.contains(variable)) continue;
    result = connect(false, result, may_have_value(variable, function(other)));
    if (model_.terms[other].kind == Term::Kind::variable)
      result = connect(false, result, may_meet(variable, static_cast<VarId>(model_.terms[other].value)));
  }
  return result;
}

// It is known of a loose or hidden item on which tiles it does not lie.
Node Encoder::may_be_related(VarId variable, Node from, TileRelation relation) {
  const World& world = *model_.world;
  const auto is_related_to_any = [&](const std::function<bool(int)>& may_lie_at) {
    std::vector<Location> tiles;
    for (int tile = number(world.maps.front().first_tile); tile < location_count(world); ++tile) {
      if (may_lie_at(tile)) tiles.push_back(Location{tile});
    }
    return may_hold(mapped(from, [&](Number at) {
      return at != 0 && std::ranges::any_of(tiles, [&](Location tile) {
               return are_related(world, relation, static_cast<Location>(at), tile);
             });
    }));
  };
  const ItemId id = model_.item_located_by(variable);
  if (id == Noun::none || substitutes_.contains(variable)) return Node::all;
  if (slots_[variable] == hidden)
    return is_related_to_any([&](int tile) { return model_.locations[id][tile]; });
  const LooseItem* item = loose_items_[variable];
  if (item == nullptr) return Node::all;
  Node states = Node::all;
  for (int value = item->first_group(); value < item->in_hand(); ++value) {
    const Node may = is_related_to_any([&](int tile) { return item->values[tile] == value; });
    states = forest_.subtract(states, forest_.subtract(is(variable, value), may));
  }
  return states;
}

Node Encoder::related(const Term& term) {
  const auto relation = static_cast<TileRelation>(term.value);
  // As far as it is known; 0 for what is no tile.
  const auto tile = [&](TermId location) {
    return mapped(function(location), [&](Number at) -> Number {
      const Map* map = map_at(*model_.world, static_cast<Location>(at));
      if (map == nullptr) return 0;
      return knows_geometry_ ? at : number(map->first_tile);
    });
  };
  const auto leaves = [&](Node x, Node y) -> std::optional<Node> {
    if (x == Node::empty || y == Node::empty) return Node::empty;
    if (forest_.level_of(x) >= 0 || forest_.level_of(y) >= 0) return std::nullopt;
    if (x == Node::unknown || y == Node::unknown) return Node::unknown;
    if (!knows_geometry_) return x == y ? Node::unknown : Node::empty;
    const bool holds = are_related(*model_.world, relation, static_cast<Location>(forest_.value_of(x)),
                                   static_cast<Location>(forest_.value_of(y)));
    return holds ? Node::all : Node::empty;
  };
  const Node from = tile(term.a);
  const Node result = forest_.apply(forest_.new_tags(1), from, tile(term.b), leaves);
  const Term& to = model_.terms[term.b];
  if (!knows_geometry_ || to.kind != Term::Kind::variable) return result;
  return connect(false, result, may_be_related(static_cast<VarId>(to.value), from, relation));
}

Node Encoder::function(TermId id) {
  if (const auto known = functions_.find(id); known != functions_.end()) return known->second;
  const Node node = compute_term(model_.terms[id]);
  return functions_[id] = node;
}

Node Encoder::compute_term(const Term& term) {
  switch (term.kind) {
    case Term::Kind::constant: return forest_.leaf(term.value);
    case Term::Kind::variable: return function(static_cast<VarId>(term.value));
    case Term::Kind::arithmetic:
      if (term.value == number(Op::equal)) return equality(term.a, term.b);
      return compute(static_cast<Op>(term.value), function(term.a), function(term.b));
    case Term::Kind::both:
      return function(term.a) == Node::empty ? Node::empty
                                             : connect(false, function(term.a), function(term.b));
    case Term::Kind::either:
      return function(term.a) == Node::all ? Node::all : connect(true, function(term.a), function(term.b));
    case Term::Kind::negation: return compute(Op::equal, function(term.a), Node::empty);
    case Term::Kind::choose: return select(function(term.a), function(term.b), function(term.c));
    case Term::Kind::property:
      return map_leaves(property_tag, function(term.a), forest_.leaf(term.value), [&](Node of) {
        if (of == Node::unknown) return of;
        return forest_.leaf(property(*model_.world, static_cast<Property>(term.value), forest_.value_of(of)));
      });
    case Term::Kind::related: return related(term);
  }
  return Node::unknown;
}

Node Encoder::compute(Op op, Node a, Node b) {
  return forest_.apply(tags_ + number(op), a, b, [&](Node x, Node y) -> std::optional<Node> {
    if (x == Node::unknown || y == Node::unknown) return Node::unknown;
    if (forest_.level_of(x) >= 0 || forest_.level_of(y) >= 0) return std::nullopt;
    const Number result = arithmetic(op, forest_.value_of(x), forest_.value_of(y));
    return result == 0 ? Node::empty : forest_.leaf(result);
  });
}

// "Or" if a true operand is decisive, else "and".
Node Encoder::connect(bool decisive, Node a, Node b) {
  const Node settles = decisive ? Node::all : Node::empty;
  const Node neutral = decisive ? Node::empty : Node::all;
  return forest_.apply(tags_ + number(decisive ? Op::either : Op::both), a, b,
                       [&](Node x, Node y) -> std::optional<Node> {
                         if (x == settles || y == neutral || x == y) return x;
                         if (y == settles || x == neutral) return y;
                         const bool are_leaves = forest_.level_of(x) < 0 && forest_.level_of(y) < 0;
                         return are_leaves ? std::optional(Node::unknown) : std::nullopt;
                       });
}

// As condition × then + (1 − condition) × otherwise.
Node Encoder::select(Node condition, Node then, Node otherwise) {
  const auto masked = [&](Node mask, Node value) {
    return forest_.apply(tags_ + then_tag, mask, value, [&](Node x, Node y) -> std::optional<Node> {
      if (x == Node::empty || x == Node::unknown) return x;
      return forest_.level_of(x) < 0 ? std::optional(y) : std::nullopt;
    });
  };
  return compute(Op::add, masked(condition, then),
                 masked(compute(Op::equal, condition, Node::empty), otherwise));
}

Node Encoder::truth(Node function, bool if_unknown) {
  const Node instead = if_unknown ? Node::all : Node::empty;
  return map_leaves(truth_tag, function, instead, [&](Node leaf) {
    if (leaf == Node::unknown) return instead;
    return leaf == Node::empty ? leaf : Node::all;
  });
}

Node Encoder::where(Node function, Number value) {
  const Node wanted = forest_.leaf(value);
  return map_leaves(where_tag, function, wanted, [&](Node leaf) {
    return leaf == wanted || leaf == Node::unknown ? Node::all : Node::empty;
  });
}

std::vector<Number> Encoder::values_of(Node function) const {
  std::vector<Number> values;
  for (const Node node : forest_.nodes_of(function)) {
    if (forest_.level_of(node) < 0 && node != Node::unknown) values.push_back(forest_.value_of(node));
  }
  std::ranges::sort(values);
  return values;
}

Node Encoder::may_hold(const Conjunction& conditions) {
  Node states = Node::all;
  for (const TermId condition : conditions) {
    if (states != Node::empty) states = forest_.intersect(states, may_hold(condition));
  }
  return states;
}

Node Encoder::assignment(VarId variable, Node value) {
  const int slot = slots_[variable];
  const Bounds bounds = model_.bounds[variable];
  const auto key = static_cast<Node>(variable);
  if (const auto known = forest_.recall(tags_ + assignment_tag, value, key)) return *known;
  if (const int level = forest_.level_of(value); level > level_after(slot)) {
    Forest::Builder node(forest_, level);
    for (const Edge& edge : forest_.edges(value, level)) node.add(edge.end, assignment(variable, edge.child));
    return forest_.remember(tags_ + assignment_tag, value, key, {}, node.finish());
  }
  const int size = forest_.size_of(slot);
  const LooseItem* item = loose_items_[variable];
  std::vector<Range> targets{{1, (item != nullptr ? item->in_hand() : size) + 1, is_unknown(value)}};
  for (const Number one : values_of(value)) {
    if (one < bounds.low || one - bounds.low >= size) continue;
    const int edge = static_cast<int>(one - bounds.low) + 1;
    targets.push_back({edge, edge + 1, must_hold(compute(Op::equal, value, forest_.leaf(one)))});
  }
  const Node result = forest_.from_ranges(level_after(slot), std::move(targets));
  return forest_.remember(tags_ + assignment_tag, value, key, {}, result);
}

Node Encoder::new_value(const Transition& transition, const Update& update) {
  const LooseItem* item = loose_items_[update.variable];
  if (item == nullptr || !comes_loose(model_, transition, update)) return function(update.value);
  return map_leaves(grouped_tag, function(update.value), forest_.leaf(number(item->item)), [&](Node leaf) {
    return leaf == Node::unknown ? leaf : forest_.leaf(item->value_at(forest_.value_of(leaf)));
  });
}

Node Encoder::with_updates(Node guard, const Transition& transition) {
  for (const Update& update : transition.updates) {
    if (guard != Node::empty && slots_[update.variable] != hidden)
      guard = forest_.combine(guard, assignment(update.variable, new_value(transition, update)));
  }
  return guard;
}

Node Encoder::may_relation(const Transition& transition) {
  return with_updates(may_hold(transition.guard), transition);
}

Node Encoder::must_relation(const Transition& transition) {
  Node guard = Node::all;
  for (const TermId condition : transition.guard) guard = forest_.intersect(guard, must_hold(condition));
  for (const Update& update : transition.updates) {
    if (guard != Node::empty && slots_[update.variable] != hidden)
      guard = forest_.subtract(guard, is_unknown(function(update.value)));
  }
  return with_updates(guard, transition);
}

Node Encoder::is_between(VarId variable, Number low, Number high) {
  const Bounds bounds = model_.bounds[variable];
  if (slots_[variable] == hidden) return low <= bounds.high && high >= bounds.low ? Node::all : Node::empty;
  return forest_.holding(slots_[variable], static_cast<int>(low - bounds.low),
                         static_cast<int>(high - bounds.low) + 1);
}

Node Encoder::becomes_between(VarId variable, Number low, Number high) {
  if (slots_[variable] == hidden) return Node::all;
  const Number first = model_.bounds[variable].low;
  return forest_.writing(slots_[variable], static_cast<int>(low - first), static_cast<int>(high - first) + 1);
}

Node Encoder::state(const Values& values) {
  Node node = Node::all;
  for (const std::optional<VarId> variable : variables_) {
    if (!variable) continue;
    const LooseItem* item = loose_items_[*variable];
    const Value value = values[*variable];
    const bool is_taken = item != nullptr && Location{value} == Location::carried;
    node = forest_.intersect(is(*variable, is_taken ? item->value_at(value) : value), node);
  }
  return node;
}

Predicate Encoder::predicate(Node set, Groups extent) const {
  Predicate predicate;
  std::unordered_map<Node, int> indices{{Node::all, Predicate::accept}};
  const auto add = [&](const auto& self, Node node) -> int {
    if (const auto known = indices.find(node); known != indices.end()) return known->second;
    const VarId variable = *variables_[forest_.slot_of(node)];
    const Bounds bounds = model_.bounds[variable];
    std::vector<Predicate::Test> tests;
    Number low = bounds.low;
    for (const Edge& edge : forest_.edges(node, forest_.level_of(node))) {
      const Number high = bounds.low + edge.end - 1;
      if (edge.child != Node::empty) {
        const int next = self(self, edge.child);
        if (low <= bounds.high) tests.push_back({variable, {low, std::min(high, bounds.high)}, next});
        const LooseItem* item = loose_items_[variable];
        for (const Bounds run :
             item != nullptr ? item->locations_in({low, high}, extent) : std::vector<Bounds>{})
          tests.push_back({variable, run, next});
      }
      low = high + 1;
    }
    predicate.nodes.push_back(std::move(tests));
    return indices[node] = static_cast<int>(predicate.nodes.size()) - 1;
  };
  if (set == Node::empty)
    predicate.nodes.emplace_back();
  else
    add(add, set);
  return predicate;
}

Node Encoder::may_hold(const Predicate& predicate) {
  std::vector<Node> sets;
  for (const std::vector<Predicate::Test>& tests : predicate.nodes) {
    Node set = Node::empty;
    for (const Predicate::Test& test : tests) {
      const Node rest = test.next == Predicate::accept ? Node::all : sets[test.next];
      set = forest_.unite(
          set, forest_.intersect(is_between(test.variable, test.values.low, test.values.high), rest));
    }
    sets.push_back(set);
  }
  return sets.empty() ? Node::all : sets.back();
}

}  // namespace faden::check
