#include "check/diagrams/loose_items.hpp"

#include <algorithm>

#include "check/diagrams/encoder.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

bool only_moves(const Model& model, const Transition& transition, VarId location) {
  return transition.action && std::ranges::all_of(transition.updates, [&](const Update& update) {
           return update.variable == location || update.variable >= model.control;
         });
}

bool is_here(const Model& model, TermId location) {
  const Term& term = model.terms[location];
  return term.kind == Term::Kind::variable && term.value == number(model.world->player.here);
}

std::vector<bool> loose_locations(const Model& model, ItemId item) {
  const World& world = *model.world;
  std::vector<bool> locations(location_count(world));
  for (int index = 0; index < std::ssize(locations); ++index) {
    const Location location{index};
    const ItemId holder = holder_at(world, location);
    const auto place = place_at(world, location);
    const bool has_room =
        holder != Noun::none && holder != item &&
        (world.items[holder].is(Trait::container) || world.items[holder].is(Trait::surface));
    locations[index] =
        location == Location::carried || ((has_room || (place && is_walkable(world.places[*place].kind))) &&
                                          !model.tested_locations[item].contains(location));
  }
  return locations;
}

void note_placing(const Model& model, const Transition& transition, const Update& update, LooseItem& item) {
  const World& world = *model.world;
  const Bounds bounds = model.terms.bounds(update.value);
  for (Number location = bounds.low; location <= bounds.high; ++location) {
    const auto place = place_at(world, static_cast<Location>(location));
    if (is_here(model, update.value) && (!place || !is_walkable(world.places[*place].kind))) continue;
    if (!item.covers(location) || !comes_loose(model, transition, update)) item.placed[location] = true;
  }
}

}  // namespace

std::vector<Bounds> LooseItem::runs() const {
  std::vector<Bounds> found;
  for (Number location = 0; location < loose(); ++location) {
    if (!locations[location]) continue;
    if (found.empty() || found.back().high != location - 1) found.push_back({location, location});
    found.back().high = location;
  }
  return found;
}

bool comes_loose(const Model& model, const Transition& transition, const Update& update) {
  return model.is_verb(transition, Builtin::put) ||
         model.terms.constant_value(update.value).value_or(number(Location::carried)) ==
             number(Location::carried);
}

std::vector<LooseItem> find_loose_items(const Model& model, const Values& start,
                                        const std::set<ItemId>& exact) {
  const World& world = *model.world;
  Table<ItemId, std::vector<std::pair<const Transition*, Update>>> moves(world.items.size());
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) {
      const ItemId item = model.item_located_by(update.variable);
      if (item != Noun::none) moves[item].emplace_back(&transition, update);
    }
  }
  std::vector<LooseItem> items;
  for (const ItemId id : world.items.ids()) {
    const VarId location = world.items[id].field(Field::location);
    const bool gives_light = model.bounds[world.items[id].field(Field::lit)].high != 0;
    const bool fits = model.is_variable(location) && model.bounds[location].high < most_values_in_a_slot;
    if (!fits || gives_light || exact.contains(id)) continue;
    LooseItem item{id, location, loose_locations(model, id), false, std::vector<bool>(location_count(world)),
                   {}, {}};
    item.placed[start[location]] = item.placed[number(Location::nowhere)] = true;
    for (const auto& [transition, update] : moves[id]) {
      note_placing(model, *transition, update, item);
      if (!only_moves(model, *transition, location)) continue;
      if (is_here(model, update.value)) item.drops.push_back(transition);
      if (model.terms.constant_value(update.value) == number(Location::carried))
        item.takes.push_back(transition);
    }
    if (!item.drops.empty()) items.push_back(std::move(item));
  }
  return items;
}

}  // namespace faden::check
