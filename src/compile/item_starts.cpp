#include <fmt/core.h>

#include <algorithm>

#include "compile/effects.hpp"
#include "compile/passes.hpp"

// Where each item starts and what of it can change, which is known only when all else has been read.
namespace faden::compiler {
namespace {

void settle_start(Compilation& c, ItemId id) {
  Item& item = c.world.items[id];
  std::vector<Location>& starts = c.items[id].starts;
  for (Location& start : starts) {
    const auto place = map_at(c.world, start) == nullptr ? place_at(c.world, start) : std::nullopt;
    if (place) start = static_cast<Location>(property(c.world, Property::landing, number(*place)));
  }
  std::ranges::sort(starts);
  starts.erase(std::ranges::unique(starts).begin(), starts.end());
  if (starts.size() == 2 && is_in_hands(starts[0]) && is_in_hands(starts[1])) starts = {Location::worn};
  const bool can_spread = item.is(Trait::fixed) && std::ranges::all_of(starts, [&](Location at) {
                            return place_at(c.world, at).has_value();
                          });
  if ((starts.size() > 1 && !can_spread) || (c.items[id].is_drawn && !starts.empty())) {
    c.diagnostics.report(item.pos, fmt::format("'{}' starts in several places", item.name),
                         "keep one of them; only scenery can be in several rooms");
  }
  if (starts.size() > 1) item.spread = starts;
  if (!starts.empty())
    first_of(c, id, Field::location) = number(starts.size() > 1 ? Location::spread : starts.front());
}

// What the built-in verbs can change.
void allow_builtin_changes(Compilation& c, ItemId id) {
  const Item& item = c.world.items[id];
  if (item.is(Trait::container) && !item.is(Trait::openable)) first_of(c, id, Field::open) = 1;
  if (!item.is(Trait::fixed) || item.is(Trait::edible) || item.is(Trait::vehicle) ||
      is_in_hands(Location{first_of(c, id, Field::location)}))
    let_change(c, id, Field::location);
  if (item.is(Trait::openable)) let_change(c, id, Field::open);
  if (item.key != Noun::none) let_change(c, id, Field::locked);
  if (item.is(Trait::light) || first_of(c, id, Field::lit) != 0) let_change(c, id, Field::lit);
  for (int field = 0; field < number(Field::count); ++field) {
    Variable& variable = c.world.variables[item.field(Field{field})];
    if (variable.high == 0) variable.low = variable.high = variable.first;
  }
}

void check_not_inside_itself(Compilation& c, ItemId id) {
  ItemId holder = id;
  for (int steps = 0; holder != Noun::none && steps < c.world.items.size(); ++steps) {
    holder = holder_at(c.world, Location{first_of(c, holder, Field::location)});
    if (holder != id) continue;
    c.diagnostics.report(c.world.items[id].pos,
                         fmt::format("'{}' starts inside itself", c.world.items[id].name),
                         "put one of the items in a room");
    return;
  }
}

}  // namespace

void make_door(Compilation& c, ItemId door, Location location) {
  c.world.items[door].traits |= bit(Trait::fixed) | bit(Trait::openable);
  c.items[door].starts.push_back(location);
}

void settle_items(Compilation& c) {
  for (const ItemId id : c.world.items.ids()) {
    settle_start(c, id);
    allow_builtin_changes(c, id);
  }
  for (const ItemId id : c.world.items.ids()) check_not_inside_itself(c, id);
}

}  // namespace faden::compiler
