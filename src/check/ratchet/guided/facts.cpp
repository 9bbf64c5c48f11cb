#include "check/ratchet/guided/facts.hpp"

#include <algorithm>

#include "check/usage.hpp"

namespace faden::check::ratchet {
namespace {

bool is_worth_following(const World& world, const Variable& variable) {
  constexpr Number most_numbers = 256;
  constexpr Number most_locations = 4096;
  constexpr Number most_item_locations = 400'000;
  const Number count = Number{variable.high} - variable.low + 1;
  if (variable.type == VarType::number) return count <= most_numbers;
  if (variable.type != VarType::location) return true;
  return count <= most_locations && count * world.items.size() <= most_item_locations;
}

}  // namespace

Facts::Facts(const World& world, Circuit& circuit)
    : world_(world), circuit_(circuit), first_(Gate{circuit.size()}), lowest_(world.variables.size()) {
  const Table<VarId, bool> relevant = relevant_variables(world);
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (!relevant[id] || variable.low == variable.high || !is_worth_following(world, variable)) continue;
    followed_.push_back(id);
    lowest_[id] = end();
    for (Value value = variable.low; value <= variable.high; ++value) {
      circuit.junction();
      variables_.push_back(id);
    }
  }
  scopes_.fill(Table<ItemId, Gate>(world.items.size()));
  const Gate has_lamp = circuit.junction();
  for (const Place& place : world.places) {
    const Gate is_lit = place.dark == ExprId::zero ? Gate::always : circuit.junction();
    if (is_lit != Gate::always) circuit.connect(has_lamp, is_lit);
    lit_places_.add(is_lit);
  }
  for (const ItemId item : world.items.ids()) {
    const Gate burns = is(world.items[item].field(Field::lit), 1);
    if (burns != Gate::never)
      circuit.connect(circuit.both(burns, in_scope(item, Scope::in_reach_with_light)), has_lamp);
  }
}

Value Facts::value_of(Gate fact) const {
  const VarId variable = variable_of(fact);
  return world_.variables[variable].low + number(fact) - number(lowest_[variable]);
}

void Facts::add_those_of(const State& state, std::vector<Gate>& facts) const {
  for (const VarId id : followed_) facts.push_back(is(id, state.values[id]));
}

Gate Facts::is(VarId variable, Number value) const {
  const Variable& declared = world_.variables[variable];
  if (value < declared.low || value > declared.high) return Gate::never;
  if (lowest_[variable] == Gate::never) return Gate::always;
  return Gate{number(lowest_[variable]) + static_cast<int>(value - declared.low)};
}

// "Below it or above it", from two chains that all values share: a wire from every other value would make the
// circuit many times as large.
Gate Facts::is_not(VarId variable, Number value) {
  const Variable& declared = world_.variables[variable];
  if (value < declared.low || value > declared.high) return Gate::always;
  if (lowest_[variable] == Gate::never) return declared.low == declared.high ? Gate::never : Gate::always;
  std::vector<Gate>& others = others_[variable];
  if (others.empty()) {
    others.push_back(Gate::never);
    for (Number at = declared.low; at < declared.high; ++at)
      others.push_back(circuit_.any({others.back(), is(variable, at)}));
    Gate above = Gate::never;
    for (Number at = declared.high; at >= declared.low; --at) {
      others[at - declared.low] = circuit_.any({others[at - declared.low], above});
      above = circuit_.any({above, is(variable, at)});
    }
  }
  return others[value - declared.low];
}

Possible Facts::values_of(VarId variable) const {
  const Variable& declared = world_.variables[variable];
  if (lowest_[variable] == Gate::never && declared.low != declared.high) return std::nullopt;
  ValueList values;
  for (Number value = declared.low; value <= declared.high; ++value)
    values.emplace_hint(values.end(), value, is(variable, value));
  return values;
}

void Facts::assign(Gate when, VarId variable, const Possible& values) {
  if (lowest_[variable] == Gate::never) return;
  const auto [entry, is_new] = assignments_.try_emplace({variable, values});
  if (is_new) {
    const Gate runs = entry->second = circuit_.junction();
    const Variable& declared = world_.variables[variable];
    const Possible assigned = values ? values : values_of(variable);
    for (const auto& [value, gate] : *assigned) {
      const Gate fact = is(variable, std::clamp<Number>(value, declared.low, declared.high));
      circuit_.connect(values ? circuit_.both(runs, gate) : runs, fact);
    }
  }
  circuit_.connect(when, entry->second);
}

// Walls are ignored: what lies on the player's map may be seen.
Gate Facts::is_near(Location there, Scope scope) {
  const auto place = place_at(world_, there);
  if (!place) return Gate::never;
  const Map* map = map_at(world_, there);
  if (map != nullptr && scope == Scope::seen) there = map->first_tile;
  const auto [entry, is_new] = near_.try_emplace({there, scope});
  if (!is_new) return entry->second;
  std::vector<Gate> spots{is(world_.player.here, number(there))};
  if (map != nullptr && scope == Scope::seen) {
    for (int tile = 0; tile < std::ssize(map->tiles); ++tile)
      spots.push_back(is(world_.player.here, number(there) + tile));
  } else if (map != nullptr) {
    const auto [x, y] = map->point_of(there);
    for (const grid::Point at : {grid::Point{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (map->contains(at)) spots.push_back(is(world_.player.here, number(map->location_at(at))));
    }
  }
  const Gate light = scope == Scope::in_reach_with_light ? Gate::always : lit_places_[*place];
  return entry->second = circuit_.both(circuit_.any(std::move(spots)), light);
}

Gate Facts::is_exposed_at(ItemId item, Location location, Scope scope) {
  if (is_in_hands(location)) return Gate::always;
  if (const ItemId id = holder_at(world_, location); id != Noun::none) {
    const Item& holder = world_.items[id];
    const bool can_hide = scope != Scope::had && (holder.is(Trait::container) || holder.is(Trait::openable));
    return circuit_.both(can_hide ? is(holder.field(Field::open), 1) : Gate::always, in_scope(id, scope));
  }
  if (scope == Scope::had) return Gate::never;
  if (location != Location::spread) return is_near(location, scope);
  std::vector<Gate> sides;
  for (const Location side : world_.items[item].spread) sides.push_back(is_near(side, scope));
  return circuit_.any(std::move(sides));
}

Gate Facts::is_out_of_hands(ItemId item) {
  const auto [entry, is_new] = out_of_hands_.try_emplace(item, Gate::always);
  const Possible locations = is_new ? values_of(world_.items[item].field(Field::location)) : std::nullopt;
  if (!locations) return entry->second;
  std::vector<Gate> elsewhere;
  for (const auto& [location, lies_there] : *locations) {
    if (!is_in_hands(static_cast<Location>(location))) elsewhere.push_back(lies_there);
  }
  return entry->second = circuit_.any(std::move(elsewhere));
}

Gate Facts::in_scope(ItemId item, Scope scope) {
  if (const Gate known = scopes_[number(scope)][item]; known != Gate::never) return known;
  const Possible locations = values_of(world_.items[item].field(Field::location));
  if (!locations) return Gate::always;
  const Gate result = scopes_[number(scope)][item] = circuit_.junction();
  for (const auto& [location, lies_there] : *locations)
    circuit_.connect(circuit_.both(lies_there, is_exposed_at(item, static_cast<Location>(location), scope)),
                     result);
  return result;
}

}  // namespace faden::check::ratchet
