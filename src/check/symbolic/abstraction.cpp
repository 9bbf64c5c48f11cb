#include "check/symbolic/abstraction.hpp"

#include <algorithm>
#include <cmath>

#include "world/walkable.hpp"

namespace faden::check {

Abstraction::Abstraction(const Model& story, const CausalGraph& causes, Precision wanted, Values first_values,
                         Budget limit)
    : model(story),
      precision(std::move(wanted)),
      start(std::move(first_values)),
      loose_items(precision.is_concrete ? std::vector<LooseItem>{}
                                        : find_loose_items(model, start, precision.exact_items)),
      budget(limit),
      layout(lay_out(causes)),
      forest(layout.sizes, budget, "proving"),
      encoder(model, forest, {.reads = visible_slots(), .loose_items = loose_items}),
      steps_(forest, {}),
      freedoms_(timing_relations(model, forest, encoder, precision.relaxed)),
      classes_{Node::all} {
  detail_moves_ = freedoms_;
  for (std::size_t index = 0; index < model.transitions.size(); ++index) {
    const Transition& transition = model.transitions[index];
    relations_.push_back(encoder.may_relation(transition));
    const auto changes_plot = [&](const Update& update) {
      return is_plot(update.variable) &&
             forest.combine(
                 forest.subtract(Node::all, encoder.must_hold(encoder.is_idle(transition, update))),
                 relations_.back()) != Node::empty;
    };
    if (std::ranges::any_of(transition.updates, changes_plot)) deeds_.push_back(index);
    if (!precision.is_concrete) detail_moves_.push_back(stuttering(encoder, transition, false));
  }
  if (precision.is_concrete) return;
  detail_moves_ = without_idle_pairs(std::move(detail_moves_));
  invariant_ = invariants_.emplace(*this).of_details();
  const Node has_ended = place_is([](const Place& place) { return place.kind == PlaceKind::ending; });
  const Node has_won = place_is([](const Place& place) { return place.outcome == Outcome::win; });
  for (const Node kind : {has_won, encoder.is(model.world->player.gave_up, 1), has_ended}) split(0, kind);
  label();
}

Layout Abstraction::lay_out(const CausalGraph& causes) {
  const Table<VarId, bool> steers = steering_variables(model);
  std::set<VarId> loose;
  for (const LooseItem& item : loose_items) loose.insert(item.variable);
  const VariableOrder order = order_variables(model, causes, loose);
  std::set<VarId> unneeded;
  for (const ItemId item : model.lockers.ids()) {
    const VarId location = model.world->items[item].field(Field::location);
    if (precision.is_concrete || std::ranges::count(order.scope, location) == 0)
      unneeded.insert(model.lockers[item]);
  }
  Layout result(model);
  is_exact_ = precision.is_concrete;
  const auto add = [&](const std::vector<VarId>& variables) {
    for (const VarId variable : variables) {
      // Even an item that no rule reads fills a hand.
      const bool is_counted =
          model.item_located_by(variable) != Noun::none && (!precision.is_concrete || model.world->carry);
      if ((!steers[variable] && !is_counted) || unneeded.contains(variable)) continue;
      result.add(model, variable, loose.contains(variable) ? 1 : 0);
      is_exact_ = is_exact_ && result.slots[variable] != hidden;
    }
  };
  if (precision.is_concrete) {
    add(joined(model, order));
    first_detail_ = static_cast<int>(result.sizes.size());
    return result;
  }
  // With the details on top, one search of them serves all plots, which are sets at its leaves.
  class_slot_ = 0;
  result.sizes.push_back(most_classes);
  add(order.plot);
  first_detail_ = static_cast<int>(result.sizes.size());
  add(order.position);
  add(order.scope);
  result.sizes.insert(result.sizes.end(), registers, location_count(*model.world));
  return result;
}

// How much is held depends on where the loose items really are, so with those the carry limit is lifted.
Slots Abstraction::visible_slots() const {
  Slots slots = layout.slots;
  if (!loose_items.empty() || !model.world->carry) slots[model.held] = hidden;
  return slots;
}

Node Abstraction::place_is(const std::function<bool(const Place&)>& test) {
  Node places = Node::empty;
  for (const PlaceId place : model.world->places.ids()) {
    if (test(model.world->places[place]))
      places = forest.unite(places, encoder.is(model.world->player.place, number(place)));
  }
  return places;
}

Node Abstraction::class_is(int index) {
  return precision.is_concrete
             ? Node::all
             : forest.from_ranges(level_before(class_slot_), {{index, index + 1, Node::all}});
}

Node Abstraction::becomes_class(int index) {
  const Node assignment = forest.from_ranges(level_after(class_slot_), {{index + 1, index + 2, Node::all}});
  return forest.unite(class_is(index),
                      forest.combine(forest.subtract(Node::all, class_is(index)), assignment));
}

Node Abstraction::keeps_class(Control next) {
  return forest.simplify(
      forest.intersect(labels_, preimage(labels_, encoder.becomes(model.control, number(next)))), labels_);
}

void Abstraction::label() {
  labels_ = Node::empty;
  for (int index = 0; index < class_count(); ++index)
    labels_ = forest.unite(labels_, forest.intersect(class_is(index), classes_[index]));
  labelled_ = forest.intersect(labels_, invariant_);
  care_ = without_details(labelled_);
  abstracted_.clear();
  class_changes_.reset();
  forward_.reset();
  backward_.reset();
}

bool Abstraction::split(int index, Node details) {
  const Node members = forest.intersect(classes_[index], invariant_);
  const Node inside = forest.intersect(members, details);
  if (inside == Node::empty || inside == members || class_count() == most_classes) return false;
  classes_.push_back(forest.simplify(inside, invariant_));
  classes_[index] = forest.simplify(forest.subtract(members, inside), invariant_);
  return true;
}

bool Abstraction::split_class(Node states, Node some, Node others) {
  const int index = forest.any_state(states)[class_slot_];
  const auto in_class = [&](Node set) {
    return forest.forget(forest.intersect(set, class_is(index)), forest.slot_list({class_slot_}));
  };
  // Only plots that have details of both kinds need say anything, which keeps the predicate small.
  const Node mixed = forest.intersect(without_details(some), without_details(others));
  const Node care = in_class(forest.intersect(mixed, forest.unite(some, others)));
  if (!split(index, forest.simplify(in_class(some), care))) return false;
  label();
  return true;
}

std::vector<Node> Abstraction::without_idle_pairs(std::vector<Node> relations) {
  Node idle = Node::all;
  if (model.after_waiting && *model.after_waiting != Control::prompt) {
    const Node takes_verbs =
        forest.intersect(place_is([](const Place& place) { return is_walkable(place.kind); }),
                         encoder.is(model.world->player.page, no_page));
    idle = forest.combine(forest.intersect(takes_verbs, encoder.may_hold(model.at_prompt)),
                          encoder.becomes(model.control, number(*model.after_waiting)));
  }
  for (Node& relation : relations) relation = forest.subtract(relation, idle);
  relations.push_back(idle);
  std::ranges::sort(relations);
  relations.erase(std::ranges::unique(relations).begin(), relations.end());
  return relations;
}

Node Abstraction::stuttering(Encoder& reader, const Transition& transition, bool is_sure) {
  Transition details = transition;
  std::erase_if(details.updates,
                [&](const Update& update) { return is_plot_slot(reader.slot_of(update.variable)); });
  Node relation = is_sure ? reader.must_relation(details) : reader.may_relation(details);
  for (const Update& update : transition.updates) {
    if (relation == Node::empty || !is_plot_slot(reader.slot_of(update.variable))) continue;
    const Node is_idle = reader.is_idle(transition, update);
    relation = forest.combine(is_sure ? reader.must_hold(is_idle) : reader.may_hold(is_idle), relation);
  }
  return relation;
}

Node Abstraction::inverted(Node relation) {
  const auto [entry, is_new] = inverses_.try_emplace(relation);
  if (is_new) entry->second = inverse(forest, relation);
  return entry->second;
}

Node Abstraction::abstracted(Node relation) {
  if (precision.is_concrete) return relation;
  if (const auto known = abstracted_.find(relation); known != abstracted_.end()) return known->second;
  Node result = Node::empty;
  for (int index = 0; index < class_count(); ++index) {
    const Node sources = forest.intersect(preimage(classes_[index], relation), labelled_);
    const Node step = forest.simplify(without_details(forest.combine(sources, relation)), care_);
    result = forest.unite(result, forest.combine(step, becomes_class(index)));
  }
  return abstracted_[relation] = forest.subtract(result, Node::all);
}

Node Abstraction::entering(int index, const std::vector<Node>& relations) {
  const Node outside = forest.subtract(Node::all, classes_[index]);
  Node sources = Node::empty;
  for (const Node relation : relations)
    sources =
        forest.unite(sources, forest.intersect(preimage(classes_[index], relation, outside), labelled_));
  return sources;
}

Node Abstraction::class_changes() {
  if (precision.is_concrete) return Node::empty;
  if (class_changes_) return *class_changes_;
  Node changes = Node::empty;
  for (int index = 0; index < class_count(); ++index) {
    const Node sources = forest.simplify(without_details(entering(index, detail_moves_)), care_);
    changes = forest.unite(changes, forest.combine(sources, becomes_class(index)));
  }
  return class_changes_.emplace(changes);
}

std::vector<Node> Abstraction::abstract_relations() {
  std::vector<Node> relations = precision.is_concrete ? freedoms_ : std::vector{class_changes()};
  for (const std::size_t deed : deeds_) relations.push_back(abstracted(relations_[deed]));
  return relations;
}

Node Abstraction::first_state() { return with_some(encoder.state(start)); }

Node Abstraction::following(Node states) {
  if (!forward_) forward_.emplace(forest, abstract_relations());
  return forward_->closure(states);
}

double Abstraction::state_count(Node states) {
  double count = forest.state_count(
      forest.intersect(forest.intersect(states, labelled_), encoder.may_hold(model.at_prompt)));
  for (int slot = 0; slot < forest.slots(); ++slot) {
    if (!encoder.variable_in(slot) && slot != class_slot_) count /= forest.size_of(slot);
  }
  for (const LooseItem& item : loose_items)
    count *= std::sqrt(static_cast<double>(std::ranges::count(item.locations, true)));
  return count;
}

Node Abstraction::leading_to(Node target, Node within) {
  if (!backward_) {
    std::vector<Node> relations = abstract_relations();
    for (Node& relation : relations) relation = inverted(relation);
    backward_.emplace(forest, relations);
  }
  return backward_->closure(target, within);
}

Target Abstraction::proved_target(Node states) {
  if (precision.is_concrete) return target(states);
  const Node full = forest.forget(forest.intersect(states, labelled_), forest.slot_list({class_slot_}));
  return full == Node::empty ? Target{} : Target{{{encoder.predicate(full)}}};
}

Target Abstraction::target(Node states, Node set) {
  Target ways;
  const Node class_slot =
      forest.slot_list(precision.is_concrete ? std::vector<int>{} : std::vector{class_slot_});
  for (int index = 0; index < class_count(); ++index) {
    const Node plots = forest.forget(forest.intersect(states, class_is(index)), class_slot);
    const Node details = forest.intersect(classes_[index], set);
    if (plots != Node::empty && details != Node::empty)
      ways.push_back({{encoder.predicate(plots), encoder.predicate(details)}});
  }
  return ways;
}

}  // namespace faden::check
