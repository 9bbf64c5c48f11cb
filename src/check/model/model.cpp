#include "check/model/model.hpp"

#include <algorithm>
#include <cmath>

#include "engine/scope.hpp"

namespace faden::check {

const Update* Transition::update_of(VarId variable) const {
  const auto update = std::ranges::lower_bound(updates, variable, {}, &Update::variable);
  return update != updates.end() && update->variable == variable ? &*update : nullptr;
}

bool Model::is_bookkeeping(VarId id) const {
  const Player& player = world->player;
  return id >= control || id == player.place || id == player.here || id == player.page ||
         id == player.gave_up || std::ranges::count(world->menus, id) > 0;
}

bool Model::is_verb(const Transition& transition, Builtin builtin) const {
  return transition.is_command() && world->verbs[VerbId{transition.action->index}].builtin == builtin;
}

bool Model::only_puts_down(const Transition& transition) const {
  const auto is_story = [&](const Update& update) { return update.variable < control; };
  if (!transition.is_command() || std::ranges::count_if(transition.updates, is_story) != 1) return false;
  const Update& update = transition.updates.front();
  return item_located_by(update.variable) != Noun::none &&
         (is_here(update.value) || is_verb(transition, Builtin::put));
}

bool Model::is_here(TermId location) const {
  return terms[location].kind == Term::Kind::variable && terms[location].value == number(world->player.here);
}

ItemId Model::item_of(VarId field) const {
  const auto after = std::ranges::upper_bound(world->items, field, {}, &Item::first_field);
  const bool is_field = after != world->items.begin() && field < (after - 1)->field(Field::count);
  return is_field ? static_cast<ItemId>(after - 1 - world->items.begin()) : Noun::none;
}

ItemId Model::item_located_by(VarId id) const {
  const ItemId item = item_of(id);
  return item != Noun::none && world->items[item].field(Field::location) == id ? item : Noun::none;
}

bool Model::ends_like_waiting(const Transition& transition) const {
  return transition.is_command() && transition.to == after_waiting;
}

std::optional<PlaceId> Model::leads_to(const Transition& transition, PlaceKind kind) const {
  const Update* update = transition.update_of(world->player.place);
  const auto place = update != nullptr ? terms.constant_value(update->value) : std::nullopt;
  if (!place || world->places[static_cast<PlaceId>(*place)].kind != kind) return std::nullopt;
  return static_cast<PlaceId>(*place);
}

bool excludes(const Model& model, const Transition& transition, VarId variable, Number value) {
  const auto value_of = [&](VarId id) { return id == variable ? std::optional(value) : std::nullopt; };
  const auto fails = [&](TermId condition) { return model.terms.evaluate(condition, value_of) == 0; };
  return std::ranges::binary_search(transition.reads, variable) &&
         std::ranges::any_of(transition.guard, fails);
}

namespace {

// A guess from the variables alone, and mostly far too high.
double bits_of_state(const Model& model) {
  double bits = 0;
  for (const VarId id : model.world->variables.ids()) {
    const ItemId item = model.item_located_by(id);
    const auto values = static_cast<double>(model.bounds[id].high - model.bounds[id].low + 1);
    const bool has_few = (item != Noun::none && !model.can_be_held[item]) || id == model.world->player.place;
    bits += std::log2(has_few ? std::min(values, 4.0) : values);
  }
  return bits;
}

}  // namespace

bool Model::looks_small() const { return bits_of_state(*this) < 36; }
bool Model::looks_huge() const { return bits_of_state(*this) > 80; }

Table<VarId, bool> steering_variables(const Model& model, std::vector<TermId> watched) {
  Table<VarId, bool> steers(model.bounds.size());
  Table<VarId, std::vector<const Transition*>> writers(model.bounds.size());
  watched.push_back(model.dead_ends_allowed);
  std::vector<VarId> found = model.terms.reads(watched);
  std::vector<TermId> read;
  for (const Transition& transition : model.transitions) {
    if (!model.ends_like_waiting(transition))
      read.insert(read.end(), transition.guard.begin(), transition.guard.end());
    for (const Update& update : transition.updates) writers[update.variable].push_back(&transition);
  }
  for (const VarId id : steers.ids()) {
    const ItemId item = model.item_located_by(id);
    const bool may_fill_a_hand = model.world->carry && item != Noun::none && model.can_be_held[item];
    if (model.is_bookkeeping(id) || may_fill_a_hand) found.push_back(id);
  }
  steers[model.control] = steers[model.held] = true;
  for (; !found.empty(); read.clear()) {
    for (const VarId id : found) {
      if (steers[id]) continue;
      steers[id] = true;
      for (const Transition* writer : writers[id]) {
        read.insert(read.end(), writer->guard.begin(), writer->guard.end());
        read.push_back(std::ranges::find(writer->updates, id, &Update::variable)->value);
      }
    }
    found = model.terms.reads(read);
  }
  return steers;
}

std::set<VarId> wandering_variables(const Model& model) {
  std::set<VarId> locations;
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) {
      const ItemId item = model.item_located_by(update.variable);
      if (model.is_after_move(transition.from) && item != Noun::none && !model.can_be_held[item] &&
          update.value != TermId::no)
        locations.insert(update.variable);
    }
  }
  return locations;
}

std::set<VarId> reversible_variables(const Model& model) {
  std::map<VarId, std::set<std::optional<Number>>> values;
  for (const Transition& transition : model.transitions) {
    if (transition.from == Control::opening) continue;
    for (const Update& update : transition.updates)
      values[update.variable].insert(model.terms.constant_value(update.value));
  }
  std::set<VarId> variables;
  for (const auto& [id, written] : values) {
    const ItemId item = model.item_of(id);
    const bool is_lid_or_portable =
        item != Noun::none && (model.item_located_by(id) != item || model.can_be_held[item]);
    if (!is_lid_or_portable && !model.is_bookkeeping(id) && (written.size() > 1 || !*written.begin()))
      variables.insert(id);
  }
  return variables;
}

const Update* mark_of(const Model& model, const Transition& transition, const std::set<VarId>& reversible) {
  const Update* mark = nullptr;
  for (const Update& update : transition.updates) {
    const std::optional<Number> value = model.terms.constant_value(update.value);
    const bool is_carried =
        model.item_located_by(update.variable) != Noun::none && value == number(Location::carried);
    if (value && !is_carried && !model.is_bookkeeping(update.variable) &&
        !reversible.contains(update.variable) && excludes(model, transition, update.variable, *value) &&
        (mark == nullptr || model.item_of(mark->variable) != Noun::none))
      mark = &update;
  }
  return mark;
}

std::set<VarId> walking_variables(const Model& model) {
  const std::set<VarId> reversible = reversible_variables(model);
  Table<VarId, std::set<TermId>> values(model.bounds.size());
  for (const Transition& transition : model.transitions) {
    if (!model.is_verb(transition, Builtin::go) || mark_of(model, transition, reversible) != nullptr)
      continue;
    for (const Update& update : transition.updates) values[update.variable].insert(update.value);
  }
  std::set<VarId> variables;
  for (const VarId id : reversible) {
    if (values[id].size() > 1 || (!values[id].empty() && !model.terms.constant_value(*values[id].begin())))
      variables.insert(id);
  }
  return variables;
}

Values values_of(const Model& model, const State& state, Control control) {
  Values values = state.values;
  values.add(number(control));
  values.add(model.is_variable(model.held) ? hand_count(*model.world, state) : 0);
  return values;
}

Values first_values(const Model& model, const Question& question) {
  return question.from ? values_of(model, *question.from)
                       : values_of(model, blank_state(*model.world), Control::opening);
}

}  // namespace faden::check
