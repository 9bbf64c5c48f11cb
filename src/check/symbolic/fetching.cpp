#include "check/symbolic/fetching.hpp"

#include <algorithm>
#include <numeric>

namespace faden::check {
namespace {

// Whether the item can be in the hands with a location that says so. A loose one can only be worn.
bool can_be_counted(const Abstraction& a, ItemId item) {
  const auto loose = std::ranges::find(a.loose_items, item, &LooseItem::item);
  return loose != a.loose_items.end() ? loose->placed[number(Location::worn)] : a.model.can_be_held[item];
}

LooseItem in_hand(LooseItem item) {
  item.is_in_hand = true;
  return item;
}

}  // namespace

Fetching::Fetching(Abstraction& abstraction)
    : a_(abstraction),
      model_(a_.model),
      forest_(a_.forest),
      encoder_(model_, forest_, {.reads = a_.layout.slots, .loose_items = a_.loose_items}),
      drop_(dropping()) {
  for (const ItemId item : model_.world->items.ids()) {
    if (can_be_counted(a_, item)) holdable_.push_back(model_.world->items[item].field(Field::location));
  }
  for (const Transition& transition : model_.transitions) {
    is_basic_.push_back(is_basic(transition));
    Items& items = touched_.emplace_back();
    for (int item = 0; item < std::ssize(a_.loose_items); ++item) {
      if (transition.touches(a_.loose_items[item].variable)) items.push_back(item);
    }
  }
  std::vector<std::size_t> all(model_.transitions.size());
  std::iota(all.begin(), all.end(), 0);
  sure_ = sure_moves(all, {.reads = a_.layout.slots, .loose_items = a_.loose_items});
  for (std::size_t index = 0; index < sure_.size(); ++index) {
    const Transition& transition = model_.transitions[index];
    if (!model_.is_after_move(transition.from) || model_.phases[transition.from].block >= 0 ||
        transition.updates.size() > 1)
      continue;
    const Node there = forest_.intersect(a_.labelled(), encoder_.is(model_.control, number(transition.from)));
    const Node passes = forest_.intersect(there, a_.preimage(Node::all, sure_[index].always));
    const Node plots =
        forest_.subtract(a_.without_details(passes), a_.without_details(forest_.subtract(there, passes)));
    const Node playing = forest_.intersect(plots, a_.class_is(0));
    if (playing == Node::empty) continue;
    const Node quiet =
        forest_.simplify(playing, a_.without_details(forest_.intersect(there, a_.class_is(0))));
    quiet_ = forest_.intersect(quiet_, quiet);
    quiet_moves_[index] = forest_.simplify(sure_[index].always, quiet);
  }
}

bool Fetching::is_basic(const Transition& transition) const {
  const World& world = *model_.world;
  const int block = model_.phases[transition.from].block;
  if (block >= 0) return !a_.precision.relaxed[block] || model_.blocks[block].entry != transition.from;
  if (!transition.action || transition.action->kind != Action::Kind::verb ||
      transition.writes(world.player.place) || transition.writes(world.player.here))
    return true;
  return std::ranges::all_of(transition.updates, [&](const Update& update) {
    const ItemId id = model_.item_of(update.variable);
    if (id == Noun::none) return model_.is_bookkeeping(update.variable) || a_.is_plot(update.variable);
    if (update.variable == world.items[id].field(Field::location))
      return model_.terms.constant_value(update.value) == number(Location::carried);
    return update.value == TermId::yes &&
           (!model_.is_holder[id] || update.variable == world.items[id].field(Field::lit));
  });
}

std::set<VarId> Fetching::with_causes(std::set<VarId> variables) const {
  const std::set<VarId> effects = variables;
  for (const Transition& transition : model_.transitions) {
    if (std::ranges::none_of(effects, [&](VarId variable) { return transition.writes(variable); })) continue;
    for (const Block& block : model_.blocks) {
      for (const Clock& clock : block.clocks) {
        if (transition.touches(clock.variable)) variables.insert(clock.variable);
      }
    }
  }
  return variables;
}

std::vector<Fetching::Sure> Fetching::sure_moves(const std::vector<std::size_t>& transitions,
                                                 const Encoder::Options& options) {
  Encoder any_hands(model_, forest_, options);
  Encoder empty_hands(model_, forest_, {options.reads, options.writes, options.loose_items, true});
  std::vector<Sure> relations;
  for (const std::size_t index : transitions) {
    const Node always = a_.stuttering(any_hands, model_.transitions[index], true);
    const Node more =
        touched_[index].empty() ? always : a_.stuttering(empty_hands, model_.transitions[index], true);
    relations.push_back({always, forest_.subtract(more, always)});
  }
  return relations;
}

// Where one of the transitions is sure to be enabled, with this item's real location in the last register.
Node Fetching::guard_with(Encoder::Options options, const LooseItem& real,
                          const std::vector<const Transition*>& transitions) {
  std::vector<LooseItem> items(options.loose_items.begin(), options.loose_items.end());
  *std::ranges::find(items, real.item, &LooseItem::item) = real;
  options.reads[real.variable] = a_.register_slot(Abstraction::registers - 1);
  options.loose_items = items;
  Encoder encoder(model_, forest_, std::move(options));
  Node states = Node::empty;
  for (const Transition* transition : transitions) {
    Node guard = Node::all;
    for (const TermId condition : transition->guard)
      guard = forest_.intersect(guard, encoder.must_hold(condition));
    states = forest_.unite(states, guard);
  }
  return states;
}

Node Fetching::can_take(Focus& focus, int item) {
  if (const auto known = focus.can_take.find(item); known != focus.can_take.end()) return known->second;
  const LooseItem& loose = a_.loose_items[item];
  std::vector<const Transition*> takes = loose.takes;
  std::erase_if(takes, [&](const Transition* take) { return take->to != loose.takes.front()->to; });
  const Node states =
      guard_with({.reads = focus.any_hands->slots(), .loose_items = focus.loose_items}, loose, takes);
  return focus.can_take[item] = states;
}

// Where any loose item can be put down with no other effect, one of those in hand can.
Node Fetching::dropping() {
  if (a_.loose_items.empty()) return Node::empty;
  const Control next = a_.loose_items.front().drops.front()->to;
  Node places = Node::all;
  for (const LooseItem& item : a_.loose_items) {
    std::vector<const Transition*> drops = item.drops;
    std::erase_if(drops, [&](const Transition* drop) { return drop->to != next; });
    const Node guard =
        guard_with({.reads = a_.layout.slots, .loose_items = a_.loose_items}, in_hand(item), drops);
    const Node can_drop =
        forest_.edges(guard, level_before(forest_.slots() - 1)).find(number(Location::carried))->child;
    Node stays_loose = Node::empty;
    for (const Bounds run : item.runs())
      stays_loose =
          forest_.unite(stays_loose, encoder_.is_between(model_.world->player.here, run.low, run.high));
    places = forest_.intersect(places, forest_.intersect(can_drop, stays_loose));
  }
  Forest::Builder one_less(forest_, level_before(encoder_.slot_of(model_.held)));
  for (int held = 0; held <= model_.bounds[model_.held].high; ++held)
    one_less.add(held + 1, held > 0 ? encoder_.becomes(model_.held, held - 1) : Node::empty);
  const Node relation = forest_.combine(places, one_less.finish());
  return next == Control::prompt ? relation
                                 : forest_.combine(relation, encoder_.becomes(model_.control, number(next)));
}

// The number of items in the hands whose locations are known.
Node Fetching::known_count(Encoder& encoder, const Items& items) {
  std::set<VarId> locations(holdable_.begin(), holdable_.end());
  for (const int item : items) locations.insert(a_.loose_items[item].variable);
  Node count = Node::empty;
  for (const VarId location : locations) {
    const Node is_held = encoder.is_between(location, number(Location::carried), number(Location::worn));
    count = encoder.compute(Op::add, count, is_held);
  }
  return count;
}

Node Fetching::possible_locations(int item, int slot) {
  if (const auto known = possible_locations_.find({item, slot}); known != possible_locations_.end())
    return known->second;
  const Node possible = a_.invariant_of(a_.loose_items[item], slot);
  return possible_locations_[{item, slot}] = possible;
}

std::vector<Node> Fetching::moves_in(const Scope& scope, const Focus& focus, const Slots& slots,
                                     Node holds_more) {
  std::vector<Sure> sure;
  std::vector<std::size_t> handling;
  for (std::size_t index = 0; index < sure_.size(); ++index) {
    const Transition& transition = model_.transitions[index];
    const int block = model_.phases[transition.from].block;
    // A lamp that need not burn down is better left alone.
    const bool burns = block >= 0 && std::ranges::any_of(model_.blocks[block].clocks, [](const Clock& clock) {
                         return !clock.lights.empty();
                       });
    const auto is_written = [&](VarId variable) { return transition.writes(variable); };
    if (!is_basic_[index] && (burns || std::ranges::none_of(scope.changes, is_written))) continue;
    if (scope.is_quiet && quiet_moves_.contains(index))
      sure.push_back({quiet_moves_.at(index), Node::empty});
    else if (std::ranges::find_first_of(touched_[index], scope.items) != touched_[index].end())
      handling.push_back(index);
    else if (sure_[index].always != Node::empty || sure_[index].with_empty_hands != Node::empty)
      sure.push_back(sure_[index]);
  }
  std::ranges::copy(sure_moves(handling, {slots, slots, focus.loose_items}), std::back_inserter(sure));
  std::vector<Node> relations =
      timing_relations(model_, forest_, encoder_, a_.precision.relaxed, &scope.changes);
  relations.push_back(forest_.combine(holds_more, drop_));
  for (const Sure& one : sure)
    relations.push_back(
        forest_.unite(one.always, forest_.combine(focus.hands_are_empty, one.with_empty_hands)));
  return a_.without_idle_pairs(std::move(relations));
}

Fetching::Focus& Fetching::focus_on(const Scope& scope) {
  const auto [entry, is_new] = foci_.try_emplace(scope);
  Focus& focus = entry->second;
  if (!is_new) return focus;
  focus.loose_items = a_.loose_items;
  Slots slots = a_.layout.slots;
  std::vector<int> unknowns;
  for (const int item : scope.items) {
    LooseItem& loose = focus.loose_items[item];
    const int slot = slots[loose.variable] = a_.register_slot(static_cast<int>(unknowns.size()));
    loose = in_hand(loose);
    const int carried = number(Location::carried);
    focus.bounds = forest_.intersect(
        focus.bounds, forest_.from_ranges(level_before(slot), {{carried, carried + 1, Node::all}}));
    focus.states = forest_.intersect(focus.states, encoder_.is(loose.variable, loose.loose()));
    unknowns.push_back(slot);
  }
  if (a_.encoder.slot_of(model_.held) == hidden && slots[model_.held] != hidden)
    unknowns.push_back(slots[model_.held]);
  focus.unknowns = forest_.slot_list(unknowns);
  Encoder& encoder =
      focus.any_hands.emplace(model_, forest_, Encoder::Options{slots, a_.layout.slots, focus.loose_items});
  focus.empty_hands.emplace(model_, forest_,
                            Encoder::Options{slots, a_.layout.slots, focus.loose_items, true});
  const Node held = encoder.function(model_.held);
  const Node count = known_count(encoder, scope.items);
  focus.hands_are_empty = encoder.compute(Op::equal, held, count);
  focus.bounds = forest_.subtract(focus.bounds, encoder.compute(Op::less, held, count));
  focus.states = forest_.intersect(focus.states, focus.bounds);
  focus.moves = moves_in(scope, focus, slots, encoder.compute(Op::greater, held, count));
  std::vector<Node> inverses;
  inverses.reserve(focus.moves.size());
  focus.support.resize(forest_.slots());
  for (const Node move : focus.moves) {
    inverses.push_back(a_.inverted(move));
    const auto [known, is_unknown] = supports_.try_emplace(move);
    if (is_unknown) known->second = forest_.support(move);
    for (int slot = 0; slot < forest_.slots(); ++slot)
      focus.support[slot] = focus.support[slot] || known->second[slot];
  }
  focus.backward = &saturations_.try_emplace(focus.moves, forest_, inverses).first->second;
  return focus;
}

Node Fetching::sure_relation(Focus& focus, const Transition& transition) {
  return forest_.unite(focus.any_hands->must_relation(transition),
                       forest_.combine(focus.hands_are_empty, focus.empty_hands->must_relation(transition)));
}

Items Fetching::needed_by(std::size_t transition, Node states) const {
  const std::vector<int> sample = forest_.any_state(states);
  std::set<int> asked;
  std::set<int> needed;
  // Of the details only a locker is known, and what is in none is as good as in hand.
  const auto guess_detail = [&](VarId id) -> std::optional<Number> {
    const ItemId item = model_.item_located_by(id);
    if (item == Noun::none || !model_.can_be_held[item]) return std::nullopt;
    const Number locker =
        a_.is_plot(model_.lockers[item]) ? sample[a_.encoder.slot_of(model_.lockers[item])] : 0;
    return locker != 0 ? locker : number(Location::carried);
  };
  // Supposing that an item is in hand spares the questions about what it might be in.
  const auto holds_without = [&](TermId condition, std::optional<int> missing) {
    const auto value_of = [&](VarId id) -> std::optional<Number> {
      if (!a_.is_plot(id)) return guess_detail(id);
      const Number value = model_.bounds[id].low + sample[a_.encoder.slot_of(id)];
      const auto item = std::ranges::find(a_.loose_items, id, &LooseItem::variable);
      if (item == a_.loose_items.end() || value != item->loose()) return value;
      const int at = static_cast<int>(item - a_.loose_items.begin());
      if (!missing) asked.insert(at);
      return number(missing == at ? Location::nowhere : Location::carried);
    };
    return model_.terms.evaluate(condition, value_of) != 0;
  };
  for (const Update& update : model_.transitions[transition].updates)
    holds_without(update.value, std::nullopt);
  for (const TermId condition : model_.transitions[transition].guard) {
    if (!holds_without(condition, std::nullopt)) continue;
    std::ranges::copy_if(asked, std::inserter(needed, needed.end()),
                         [&](int item) { return !holds_without(condition, item); });
  }
  const std::set<int>& chosen =
      asked.size() <= Abstraction::most_in_focus / 2 + 1 || needed.empty() ? asked : needed;
  Items items(chosen.begin(), chosen.end());
  items.resize(std::min<std::size_t>(items.size(), Abstraction::most_in_focus));
  return items;
}

}  // namespace faden::check
