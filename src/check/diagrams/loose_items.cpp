#include "check/diagrams/loose_items.hpp"

#include <algorithm>
#include <numeric>

namespace faden::check {
namespace {

using Relocations = std::vector<std::pair<const Transition*, Update>>;

bool can_lie_loose(const Model& model, const Relocations& moves, ItemId item, Location location) {
  const auto leads_there = [&](const auto& move) {
    return model.terms.constant_value(move.second.value) == number(location) &&
           comes_loose(model, *move.first, move.second);
  };
  return !model.tested_locations[item].contains(location) &&
         ((location != Location::nowhere && model.positions[number(location)]) ||
          std::ranges::any_of(moves, leads_there));
}

void form_groups(const Model& model, const Relocations& moves, const Splits& splits, LooseItem& item) {
  const auto entry = splits.find(item.item);
  std::map<std::vector<bool>, std::vector<int>> groups;  // by the sets that they are in
  for (int index = 0; index < item.first_group(); ++index) {
    const Location location{index};
    if (location != Location::carried && !can_lie_loose(model, moves, item.item, location)) continue;
    std::vector<bool> memberships;
    if (entry != splits.end()) {
      for (const std::set<Location>& set : entry->second) memberships.push_back(set.contains(location));
    }
    groups[memberships].push_back(index);
  }
  for (const auto& [memberships, locations] : groups) {
    if (locations.size() == 1) continue;
    for (const int location : locations) item.values[location] = item.in_hand();
    ++item.groups;
  }
}

void note_placing(const Model& model, const Transition& transition, const Update& update, LooseItem& item) {
  const Bounds bounds = model.terms.bounds(update.value);
  const bool is_loose = comes_loose(model, transition, update);
  for (Number location = bounds.low; location <= bounds.high; ++location) {
    if (model.is_here(update.value) && !model.positions[location]) continue;
    if (!item.covers(location) || !is_loose) item.placed[location] = true;
  }
}

}  // namespace

std::vector<Bounds> LooseItem::locations_in(Bounds group_values, Groups extent) const {
  std::vector<Bounds> runs;
  for (int location = 0; location < first_group(); ++location) {
    if (!covers(location) || values[location] < group_values.low || values[location] > group_values.high)
      continue;
    if (extent == Groups::without_placed && placed[location] && Location{location} != Location::carried)
      continue;
    if (runs.empty() || runs.back().high != location - 1) runs.push_back({location, location});
    runs.back().high = location;
  }
  return runs;
}

bool comes_loose(const Model& model, const Transition& transition, const Update& update) {
  const auto location = model.terms.constant_value(update.value);
  if (!location) return model.is_here(update.value);
  return *location == number(Location::carried) ||
         (model.is_verb(transition, Builtin::put) &&
          holder_at(*model.world, static_cast<Location>(*location)) != Noun::none);
}

std::vector<LooseItem> find_loose_items(const Model& model, const Values& start, const Splits& splits) {
  const World& world = *model.world;
  Table<ItemId, Relocations> moves(world.items.size());
  for (const Transition& transition : model.transitions) {
    for (const Update& update : transition.updates) {
      const ItemId item = model.item_located_by(update.variable);
      if (item != Noun::none) moves[item].emplace_back(&transition, update);
    }
  }
  std::vector<LooseItem> items;
  for (const ItemId id : world.items.ids()) {
    const auto drops = [&](const auto& move) {
      return move.first->action && model.is_here(move.second.value);
    };
    const VarId variable = world.items[id].field(Field::location);
    const int count = location_count(world);
    if (!model.can_be_held[id] || model.bounds[variable].high != count - 1 ||
        std::ranges::none_of(moves[id], drops))
      continue;
    LooseItem item{id, variable, std::vector<int>(count), 0, std::vector<bool>(count)};
    std::iota(item.values.begin(), item.values.end(), 0);
    form_groups(model, moves[id], splits, item);
    item.placed[start[variable]] = item.placed[number(Location::nowhere)] = true;
    for (const auto& [transition, update] : moves[id]) note_placing(model, *transition, update, item);
    if (item.groups > 0) items.push_back(std::move(item));
  }
  return items;
}

}  // namespace faden::check
