#include "check/model/reductions.hpp"

#include <algorithm>

namespace faden::check {
namespace {

void find_jump_targets(Model& model, const Values& start) {
  for (const VarId id : model.world->variables.ids()) {
    const Variable& variable = model.world->variables[id];
    if (variable.type == VarType::place && model.is_variable(id) && !model.is_bookkeeping(id))
      model.jump_targets[id] = {start[id]};
  }
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) {
      const auto targets = model.jump_targets.find(update.variable);
      if (targets == model.jump_targets.end()) continue;
      if (const auto place = model.terms.constant_value(update.value))
        targets->second.insert(*place);
      else
        model.jump_targets.erase(targets);
    }
  }
}

// Nobody walks onto a wall, but a jump may lead there.
void find_positions(Model& model, const Values& start) {
  const World& world = *model.world;
  std::set<Number> targets{start[world.player.here]};
  bool may_be_any = false;
  for (const Map& map : world.maps) targets.insert(number(map.entry));
  for (const Transition& transition : model.transitions) {
    const Update* update = transition.update_of(world.player.here);
    const Term term = model.terms[update != nullptr ? update->value : TermId::no];
    const bool is_step = term.kind == Term::Kind::property && term.value >= number(Property::north);
    if (term.kind == Term::Kind::constant) targets.insert(term.value);
    may_be_any = may_be_any || (term.kind != Term::Kind::constant && !is_step);
  }
  for (const Location location : IdRange<Location>{location_count(world)}) {
    const auto place = place_at(world, location);
    const Map* map = map_at(world, location);
    const bool is_free = map != nullptr
                             ? may_be_any || !tile_kind_at(world, *map, map->point_of(location)).blocks_move
                             : place && world.places[*place].kind == PlaceKind::room;
    model.positions.push_back(is_free || location == Location::nowhere || targets.contains(number(location)));
  }
}

void find_locations(Model& model, const Values& start) {
  const World& world = *model.world;
  for (const Item& item : world.items) {
    const ItemId id = model.locations.add(std::vector<bool>(location_count(world)));
    model.locations[id][start[item.field(Field::location)]] = true;
  }
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) {
      const ItemId item = model.item_located_by(update.variable);
      const Bounds bounds = model.terms.bounds(update.value);
      for (Number location = bounds.low; item != Noun::none && location <= bounds.high; ++location) {
        if (!model.is_here(update.value) || model.positions[location]) model.locations[item][location] = true;
      }
    }
  }
}

// A rule that looks for a thing wherever someone is looks for it in each of their rooms, and in the
// furniture there.
void note_meeting_places(Model& model) {
  const World& world = *model.world;
  for (const auto& [thing, person] : model.meetings) {
    if (model.can_be_held[person]) continue;
    for (const PlaceId place : world.places.ids()) {
      const Location room = location_of(world, place);
      if (!model.locations[person][number(room)]) continue;
      model.tested_locations[thing].insert(room);
      for (const ItemId holder : world.items.ids()) {
        if (model.is_holder[holder] && !model.can_be_held[holder] && model.locations[holder][number(room)])
          model.tested_locations[thing].insert(location_of(holder));
      }
    }
  }
}

// A rule that moves its noun gives every item a range of locations.
void fix_unwritten_variables(Model& model, const Values& start) {
  Table<VarId, bool> is_written(model.bounds.size());
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) is_written[update.variable] = true;
  }
  for (const VarId id : model.world->variables.ids()) {
    if (!is_written[id] && !model.is_bookkeeping(id)) model.bounds[id] = {start[id], start[id]};
  }
}

}  // namespace

void drop_subsumed_commands(Model& model) {
  std::map<std::vector<Update>, std::vector<Conjunction>> kept;
  std::vector<std::pair<Conjunction, std::size_t>> commands;
  for (std::size_t index = 0; index < model.transitions.size(); ++index) {
    const Transition& transition = model.transitions[index];
    if (transition.is_command()) std::ranges::sort(commands.emplace_back(transition.guard, index).first);
  }
  std::ranges::stable_sort(commands, {}, [](const auto& command) { return command.first.size(); });
  std::vector<bool> is_subsumed(model.transitions.size());
  for (const auto& [guard, index] : commands) {
    std::vector<Conjunction>& others = kept[model.transitions[index].updates];
    is_subsumed[index] = std::ranges::any_of(
        others, [&](const Conjunction& other) { return std::ranges::includes(guard, other); });
    if (!is_subsumed[index]) others.push_back(guard);
  }
  std::vector<Transition> rest;
  for (std::size_t index = 0; index < is_subsumed.size(); ++index) {
    if (!is_subsumed[index]) rest.push_back(std::move(model.transitions[index]));
  }
  model.transitions = std::move(rest);
}

void narrow_domains(Model& model, const Values& start) {
  fix_unwritten_variables(model, start);
  find_jump_targets(model, start);
  find_positions(model, start);
  find_locations(model, start);
  note_meeting_places(model);
}

}  // namespace faden::check
