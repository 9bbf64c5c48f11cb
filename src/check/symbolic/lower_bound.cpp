#include "check/symbolic/lower_bound.hpp"

#include <algorithm>
#include <ranges>

namespace faden::check {

LowerBound::LowerBound(Abstraction& abstraction, Fetching& fetching)
    : a_(abstraction),
      forest_(a_.forest),
      fetching_(fetching),
      is_always_read_(forest_.support(a_.labels())) {
  // The invariant knows little of the plot, and most of the plots that it allows never occur.
  const std::vector<bool> is_read = forest_.support(a_.labelled());
  std::vector<int> others;
  for (int slot = 0; slot < forest_.slots(); ++slot) {
    if (!is_read[slot]) others.push_back(slot);
    if (a_.is_plot_slot(slot)) is_always_read_[slot] = true;
  }
  care_ = forest_.forget(a_.reachable(), forest_.slot_list(others));
  states_ = forest_.intersect(a_.labelled(), care_);
  settle_details();
}

// The states from which a step must be possible.
Node LowerBound::starts_of(const Fetching::Scope& scope) {
  return forest_.intersect(forest_.intersect(states_, settled_), fetching_.focus_on(scope).states);
}

// A search may keep to any set. It is quickest in that of its starts, without what it never looks at.
Node LowerBound::search(Node ready, Node states, const Fetching::Scope& scope) {
  Fetching::Focus& focus = fetching_.focus_on(scope);
  const std::vector<bool> is_read = forest_.support(ready);
  std::vector<int> unread;
  for (int slot = 0; slot < a_.register_slot(0); ++slot) {
    if (!is_always_read_[slot] && !is_read[slot] && !focus.support[slot]) unread.push_back(slot);
  }
  return focus.backward->closure(
      ready, forest_.intersect(forest_.forget(states, forest_.slot_list(unread)), focus.bounds));
}

// The starts from which the player can get to one of these states.
Node LowerBound::can_reach(Node ready, const Fetching::Scope& scope) {
  // Without what they ask of the plot alone, many steps have the same search.
  const Node plots = a_.without_details(ready);
  const auto [entry, is_new] = able_from_.try_emplace({forest_.simplify(ready, plots), scope});
  if (!is_new) return forest_.intersect(entry->second, plots);
  ready = entry->first.first;
  const Node bounds = fetching_.focus_on(scope).bounds;
  const bool is_settled = forest_.intersect(ready, settled_) != Node::empty;
  const Node states = forest_.intersect(is_settled ? forest_.intersect(states_, settled_) : states_, bounds);
  Node able = forest_.intersect(search(ready, states, scope), fetching_.quiet());
  able = forest_.intersect(forest_.unite(able, ready), states);
  // Only the states that are left need the other moves.
  const Node rest = forest_.subtract(forest_.intersect(states, a_.without_details(able)), able);
  if (rest != Node::empty) able = forest_.unite(able, escape(rest, able, scope.items));
  return forest_.intersect(entry->second = able, plots);
}

// The states of `rest` that lead to `able`. The two make up all that is looked at in their plots.
Node LowerBound::escape(Node rest, Node able, const Items& items) {
  able = forest_.intersect(able, a_.without_details(rest));
  const auto [entry, is_new] = escapes_.try_emplace({rest, able, items});
  if (!is_new) return entry->second;
  // The moves that can help are those that change what tells the two apart.
  const Node states = forest_.unite(rest, able);
  const std::vector<bool> differs = forest_.support(forest_.simplify(rest, states));
  std::set<VarId> variables;
  for (int slot = 0; slot < forest_.slots(); ++slot) {
    const auto variable = a_.encoder.variable_in(slot);
    if (differs[slot] && variable && !a_.is_plot(*variable) && !a_.model.is_bookkeeping(*variable))
      variables.insert(*variable);
  }
  const bool is_quiet = forest_.subtract(a_.without_details(rest), fetching_.quiet()) == Node::empty;
  const Fetching::Scope scope{items, fetching_.with_causes(variables), is_quiet};
  const Fetching::Focus& focus = fetching_.focus_on(scope);
  // The details that it does not look at are left free, so its moves must keep clear of all of `rest`.
  std::vector<int> unread;
  for (int slot = 0; slot < a_.register_slot(0); ++slot) {
    if (!is_always_read_[slot] && !focus.support[slot]) unread.push_back(slot);
  }
  const Node wide_rest = forest_.forget(rest, forest_.slot_list(unread));
  const Node wide_able = forest_.subtract(forest_.forget(able, forest_.slot_list(unread)), wide_rest);
  Node border = Node::empty;
  for (const Node move : focus.moves) border = forest_.unite(border, a_.preimage(wide_able, move, wide_rest));
  return entry->second = forest_.intersect(focus.backward->closure(border, wide_rest), rest);
}

// Its own, and those of the holders that it starts in.
std::set<VarId> LowerBound::lids_around(ItemId holder) const {
  const World& world = *a_.model.world;
  std::set<VarId> lids;
  for (; holder != Noun::none;
       holder = holder_at(world, Location{a_.start[world.items[holder].field(Field::location)]})) {
    const VarId lid = world.items[holder].field(Field::open);
    if (a_.model.is_variable(lid) && !a_.is_plot(lid)) lids.insert(lid);
  }
  return lids;
}

// Where the player can always first open a door or pick up a lamp, the steps need not look at other cases.
void LowerBound::settle_details() {
  const World& world = *a_.model.world;
  std::vector<std::pair<VarId, Number>> wishes;
  for (const ItemId id : world.items.ids()) {
    if (a_.model.can_be_held[id])
      wishes.emplace_back(world.items[id].field(Field::location), number(Location::carried));
  }
  for (const ItemId id : world.items.ids()) {
    if (!a_.model.is_holder[id]) wishes.emplace_back(world.items[id].field(Field::open), 1);
  }
  for (const auto& [variable, value] : wishes) {
    if (a_.is_plot(variable) || a_.encoder.slot_of(variable) == hidden) continue;
    const Node wish = a_.encoder.is(variable, value);
    const Fetching::Scope scope;
    const Node cared = forest_.intersect(care_, fetching_.quiet());
    const Node can = forest_.intersect(all_can(starts_of(scope), can_reach(wish, scope)), cared);
    able_from_.clear();
    settled_ = forest_.subtract(settled_, forest_.subtract(forest_.simplify(can, cared), wish));
  }
}

// Each with the states that make the step so, and with what it does to the plot.
std::vector<std::pair<Node, Node>> LowerBound::outcomes(const Step& step, Fetching::Focus& focus) {
  const Node target = a_.details_of(step.target_class);
  if (!step.deed) return {{a_.entering(step.target_class, focus.moves), Node::all}};
  const Transition& transition = a_.model.transitions[*step.deed];
  std::vector<std::pair<Node, Node>> found{
      {a_.preimage(target, fetching_.sure_relation(focus, transition)), Node::all}};
  for (const Update& update : transition.updates) {
    if (!a_.is_plot(update.variable)) continue;
    Encoder& encoder = *focus.any_hands;
    const Node value = encoder.new_value(transition, update);
    const auto is_in_plot = [&](VarId id) {
      return encoder.slot_of(id) == a_.encoder.slot_of(id) && a_.is_plot(id);
    };
    const bool reads_only_plot = std::ranges::all_of(a_.model.terms.reads({&update.value, 1}), is_in_plot);
    std::vector<std::pair<Node, Node>> parts;
    for (const auto& [states, effect] : found) {
      if (reads_only_plot)
        parts.emplace_back(states, forest_.combine(effect, encoder.assignment(update.variable, value)));
      for (const Number one : reads_only_plot ? std::vector<Number>{} : encoder.values_of(value)) {
        const Node some = forest_.intersect(states, encoder.where(value, one));
        if (some != Node::empty)
          parts.emplace_back(some,
                             forest_.combine(effect, encoder.assignment(update.variable, forest_.leaf(one))));
      }
    }
    found = std::move(parts);
  }
  return found;
}

// The abstract states that stand for none of `states` that is not able.
Node LowerBound::all_can(Node states, Node able) {
  return forest_.subtract(Node::all, a_.without_details(forest_.subtract(states, able)));
}

// The abstract states in which a loose item may have been put into it.
Node LowerBound::may_be_in(ItemId holder) {
  if (const auto known = may_be_in_.find(holder); known != may_be_in_.end()) return known->second;
  Node can_put = Node::empty;
  for (const Transition& transition : a_.model.transitions) {
    const auto puts_it_in = [&](const Update& update) {
      return a_.model.item_located_by(update.variable) != Noun::none &&
             comes_loose(a_.model, transition, update) &&
             a_.model.terms.constant_value(update.value) == number(location_of(holder));
    };
    if (std::ranges::none_of(transition.updates, puts_it_in)) continue;
    std::vector<int> items;
    for (const LooseItem& item : a_.loose_items) {
      if (transition.writes(item.variable)) items.push_back(a_.encoder.slot_of(item.variable));
    }
    can_put = forest_.unite(can_put,
                            forest_.forget(a_.encoder.may_hold(transition.guard), forest_.slot_list(items)));
  }
  const Node states = a_.following(forest_.intersect(a_.reachable(), a_.with_some(can_put)));
  return may_be_in_[holder] = states;
}

// The abstract states in which the item can surely be taken, should it be loose in one of these locations.
Node LowerBound::can_take(int item, const Fetching::Scope& scope,
                          const std::function<bool(Location)>& lies_there) {
  const LooseItem& loose = a_.loose_items[item];
  const int slot = a_.register_slot(Abstraction::most_in_focus);
  const Edges takes = forest_.edges(fetching_.can_take(fetching_.focus_on(scope), item), level_before(slot));
  const Edges possible = forest_.edges(fetching_.possible_locations(item, slot), level_before(slot));
  const Node keeps_class = loose.takes.empty() ? Node::empty : a_.keeps_class(loose.takes.front()->to);
  Node unsure = Node::empty;
  for (int at = 0; at < loose.loose(); ++at) {
    const Node may_lie = possible.find(at)->child;
    if (!loose.covers(at) || Location{at} == Location::carried || may_lie == Node::empty ||
        !lies_there(Location{at}))
      continue;
    const auto [entry, is_new] =
        unable_.try_emplace({forest_.intersect(takes.find(at)->child, keeps_class), scope});
    if (is_new)
      entry->second = forest_.subtract(starts_of(scope),
                                       can_reach(forest_.intersect(entry->first.first, settled_), scope));
    const Node stuck = a_.without_details(forest_.intersect(entry->second, may_lie));
    if (stuck != Node::empty) obstacles_[item].emplace(entry->second, stuck, scope);
    unsure = forest_.unite(unsure, stuck);
  }
  return forest_.subtract(Node::all, forest_.intersect(unsure, a_.encoder.is(loose.variable, loose.loose())));
}

Node LowerBound::can_take_out(int item, ItemId holder) {
  const auto is_inside = [&](Location at) { return at == location_of(holder); };
  Node sure = can_take(item, {{}, lids_around(holder)}, is_inside);
  if (const auto bag = std::ranges::find(a_.loose_items, holder, &LooseItem::item);
      bag != a_.loose_items.end()) {
    const Fetching::Scope scope{{static_cast<int>(bag - a_.loose_items.begin())}, lids_around(holder)};
    const Node has_bag =
        forest_.intersect(a_.encoder.is(bag->variable, bag->loose()), can_fetch(scope.items.front(), {}));
    sure = forest_.unite(sure, forest_.intersect(has_bag, can_take(item, scope, is_inside)));
  }
  const Node cared = forest_.intersect(a_.reachable(), fetching_.quiet());
  if (forest_.subtract(cared, sure) == Node::empty) return fetching_.quiet();
  sure = forest_.simplify(forest_.subtract(Node::all, forest_.subtract(may_be_in(holder), sure)), cared);
  return can_take_out_[{item, holder}] = forest_.intersect(sure, fetching_.quiet());
}

Node LowerBound::can_fetch(int item, const Fetching::Scope& scope) {
  if (const auto known = can_fetch_.find({item, scope}); known != can_fetch_.end()) return known->second;
  const Node sure =
      can_take(item, scope, [&](Location at) { return holder_at(*a_.model.world, at) == Noun::none; });
  return can_fetch_[{item, scope}] = forest_.simplify(sure, a_.reachable());
}

Node LowerBound::can_unpack(int item) {
  if (const auto known = can_unpack_.find(item); known != can_unpack_.end()) return known->second;
  Node sure = Node::all;
  for (const ItemId holder : a_.model.world->items.ids()) {
    if (a_.loose_items[item].covers(number(location_of(holder))))
      sure = forest_.intersect(sure, can_take_out(item, holder));
  }
  return can_unpack_[item] = sure;
}

// First the bags come out of each other, from the outside in, and then the items out of those. Then the
// player picks up one item after the other.
Node LowerBound::can_gather(const Fetching::Scope& scope) {
  Node is_unpacked = Node::all;
  for (int item = 0; item < std::ssize(a_.loose_items) && !scope.items.empty(); ++item) {
    if (a_.model.is_holder[a_.loose_items[item].item] || std::ranges::count(scope.items, item) > 0)
      is_unpacked = forest_.intersect(is_unpacked, can_unpack(item));
  }
  const auto in_order = [&](auto&& items) {
    Node sure = Node::all;
    Fetching::Scope so_far;
    for (const int item : items) {
      sure = forest_.intersect(sure, can_fetch(item, so_far));
      so_far.items.insert(std::ranges::lower_bound(so_far.items, item), item);
    }
    return sure;
  };
  return forest_.intersect(is_unpacked, in_order(scope.items));
}

// False if it has been tried before.
bool LowerBound::add(const Step& step) {
  if (able_.contains(step)) return false;
  Fetching::Focus& focus = fetching_.focus_on(step.scope);
  const Node states = starts_of(step.scope);
  Node all_able = Node::empty;
  for (const auto& [ready, effect] : outcomes(step, focus)) {
    const Node able = forest_.intersect(can_reach(ready, step.scope), states);
    const Node sure =
        forest_.simplify(forest_.intersect(a_.without_details(able), all_can(states, able)), care_);
    const Node relation = forest_.combine(forest_.intersect(sure, can_gather(step.scope)), effect);
    inverse_relations_.push_back(a_.inverted(forest_.combine(relation, a_.becomes_class(step.target_class))));
    all_able = forest_.unite(all_able, able);
  }
  able_[step] = all_able;
  return true;
}

// The way to a step may pass a door that wants a further item.
bool LowerBound::add_with_more_items(const Gap& gap) {
  const Fetching::Focus& focus = fetching_.focus_on(gap.step.scope);
  const Node able = forest_.forget(able_.at(gap.step), focus.unknowns);
  const Node unable = forest_.subtract(forest_.intersect(states_, gap.states), able);
  bool has_added = false;
  for (std::size_t index = 0; index < a_.model.transitions.size() && unable != Node::empty; ++index) {
    if (std::ranges::includes(gap.step.scope.items, fetching_.touched_by(index))) continue;
    const Node before =
        a_.preimage(able, a_.stuttering(a_.encoder, a_.model.transitions[index], false), unable);
    if (before == Node::empty) continue;
    Step step{gap.step.deed, gap.step.target_class, {}};
    std::ranges::set_union(gap.step.scope.items, fetching_.needed_by(index, before),
                           std::back_inserter(step.scope.items));
    if (step.scope.items.size() <= Abstraction::most_in_focus) has_added = add(step) || has_added;
  }
  return has_added;
}

std::vector<LowerBound::Gap> LowerBound::find_gaps(Node won, Node open) {
  std::vector<Gap> gaps;
  const auto look_at = [&](std::optional<std::size_t> deed, Node relation) {
    if (a_.preimage(won, relation, open) == Node::empty) return;
    for (int index = 0; index < a_.class_count(); ++index) {
      const Node states = a_.preimage(forest_.intersect(won, a_.class_is(index)), relation, open);
      if (states != Node::empty)
        gaps.push_back({{deed, index, {deed ? fetching_.needed_by(*deed, states) : Items{}}}, states});
    }
  };
  look_at(std::nullopt, a_.class_changes());
  // A change of class may need an item too.
  for (std::size_t index = 0; index < a_.model.transitions.size() && !gaps.empty(); ++index) {
    const auto is_detail = [&](const Update& update) {
      return update.variable < a_.model.control && !a_.is_plot(update.variable);
    };
    if (a_.model.transitions[index].action && !fetching_.touched_by(index).empty() &&
        !std::ranges::binary_search(a_.deeds(), index) &&
        std::ranges::any_of(a_.model.transitions[index].updates, is_detail))
      look_at(index, a_.abstracted(a_.relation(index)));
  }
  for (const std::size_t deed : a_.deeds()) look_at(deed, a_.abstracted(a_.relation(deed)));
  std::ranges::stable_sort(gaps, {}, [](const Gap& gap) { return gap.step.scope.items.size(); });
  return gaps;
}

Node LowerBound::leading_to(Node target, Node within, Node needed) {
  Node won = forest_.intersect(target, within);
  for (bool has_added = true; has_added;) {
    won = Saturation(forest_, inverse_relations_).closure(won, within);
    if (forest_.subtract(needed, won) == Node::empty) break;
    gaps_ = find_gaps(won, forest_.subtract(within, won));
    has_added = false;
    // Each further item makes a step much dearer, and most steps are not needed.
    for (auto gap = gaps_.begin(); gap != gaps_.end() && (!has_added || gap->step.scope.items.size() < 2);
         ++gap)
      has_added = add(gap->step) || has_added;
    for (auto gap = gaps_.begin(); !has_added && gap != gaps_.end(); ++gap)
      has_added = add_with_more_items(*gap);
  }
  return won;
}

// Sets the details that are unable apart from the others, if some of these abstract states have both.
bool LowerBound::split(Node states, Node unable, const Fetching::Scope& scope) {
  const Node unknowns = fetching_.focus_on(scope).unknowns;
  const Node unsure = forest_.forget(unable, unknowns);
  const Node sure = forest_.subtract(forest_.forget(starts_of(scope), unknowns), unsure);
  const Node mixed = forest_.intersect(a_.without_details(sure), a_.without_details(unsure));
  const Node helped = forest_.intersect(states, mixed);
  return helped != Node::empty && a_.split_class(helped, sure, unsure);
}

bool LowerBound::refine(Node unsure, std::set<ItemId>& exact_items) {
  const Node ahead = a_.following(unsure);
  for (Gap& gap : gaps_) gap.states = forest_.intersect(gap.states, ahead);
  std::erase_if(gaps_, [](const Gap& gap) { return gap.states == Node::empty; });
  for (const Gap& gap : gaps_) {
    if (split(gap.states, forest_.subtract(starts_of(gap.step.scope), able_.at(gap.step)), gap.step.scope))
      return true;
    for (const int item : gap.step.scope.items) {
      for (const auto& [unable, stuck, scope] : obstacles_[item]) {
        if (split(forest_.intersect(gap.states, stuck), unable, scope)) return true;
      }
    }
  }
  for (const auto& stowed : can_take_out_) {
    const int item = stowed.first.first;
    const ItemId holder = stowed.first.second;
    const Node sure = stowed.second;
    const auto is_held_up = [&](const Gap& gap) {
      return std::ranges::count(gap.step.scope.items, item) > 0 &&
             forest_.subtract(gap.states, sure) != Node::empty;
    };
    const bool is_bag = std::ranges::count(a_.loose_items, holder, &LooseItem::item) > 0;
    if (is_bag && std::ranges::any_of(gaps_, is_held_up)) return exact_items.insert(holder).second;
  }
  const auto blamed =
      std::ranges::find_if(gaps_, [](const Gap& gap) { return !gap.step.scope.items.empty(); });
  if (blamed == gaps_.end()) return false;
  for (const int item : blamed->step.scope.items) exact_items.insert(a_.loose_items[item].item);
  return true;
}

}  // namespace faden::check
