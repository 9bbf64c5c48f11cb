#include "engine/scope.hpp"

#include <algorithm>

#include "engine/machine.hpp"
#include "engine/scope_rules.hpp"

namespace faden {
namespace {

template <class Test>
std::vector<ItemId> items_where(const World& world, Test test) {
  std::vector<ItemId> items;
  for (const ItemId item : world.items.ids()) {
    if (test(item)) items.push_back(item);
  }
  return items;
}

// One state, as `ScopeRules` asks about it.
struct StateFacts {
  using Truth = bool;
  using Where = Location;

  const World& world;
  const State& state;

  static bool truth(bool value) { return value; }
  static bool both(bool first, auto second) { return first && second(); }
  static bool either(bool first, auto second) { return first || second(); }
  static bool negation(bool value) { return !value; }
  static Location at(Location location) { return location; }
  static bool same(Location a, Location b) { return a == b; }

  Location here() const { return here_of(world, state); }
  Location where(ItemId item) const { return faden::where(world, state, item); }
  bool flag(ItemId item, Field field) const { return item_is(world, state, item, field); }
  bool holds(ExprId condition) const { return faden::holds(world, state, condition); }

  bool in_holder(Location location, auto test) const {
    const ItemId holder = holder_at(world, location);
    return holder != Noun::none && test(holder);
  }
  bool in_place(Location location, auto test) const {
    const auto place = place_at(world, location);
    return place && test(*place);
  }
  bool related(TileRelation relation, Location from, Location to) const {
    return !world.maps.empty() && are_related(world, relation, from, to);
  }
  bool outward(ItemId item, auto passes, auto test) const {
    while (!test(item)) {
      item = holder_at(world, where(item));
      if (item == Noun::none || !passes(item)) return false;
    }
    return true;
  }
};

ScopeRules<StateFacts> scope_in(const World& world, const State& state) { return {world, {world, state}}; }

}  // namespace

bool lies_in(const World& world, const State& state, ItemId item, Location location) {
  return scope_in(world, state).lies_in(item, location);
}

bool encloses(const World& world, const State& state, ItemId item, Location location) {
  return scope_in(world, state).encloses(item, location);
}

bool is_closed(const World& world, const State& state, ItemId item) {
  return scope_in(world, state).is_closed(item);
}

bool has(const World& world, const State& state, ItemId item) { return scope_in(world, state).has(item); }

int hand_count(const World& world, const State& state) {
  int count = 0;
  for (const ItemId item : world.items.ids()) count += is_in_hands(where(world, state, item)) ? 1 : 0;
  return count;
}

bool is_dark(const World& world, const State& state) { return scope_in(world, state).is_dark(); }

bool in_reach(const World& world, const State& state, ItemId item) {
  return scope_in(world, state).in_reach(item, !is_dark(world, state));
}

bool sees(const World& world, const State& state, ItemId item) {
  return scope_in(world, state).sees(item, !is_dark(world, state));
}

void collect_in_reach(const World& world, const State& state, std::vector<ItemId>& items) {
  const bool light = !is_dark(world, state);
  items.clear();
  for (const ItemId item : world.items.ids()) {
    if (scope_in(world, state).in_reach(item, light)) items.push_back(item);
  }
}

std::vector<ItemId> items_in_hands(const World& world, const State& state) {
  return items_where(world, [&](ItemId item) { return is_in_hands(where(world, state, item)); });
}

std::vector<ItemId> items_in_sight(const World& world, const State& state) {
  const bool light = !is_dark(world, state);
  return items_where(world, [&](ItemId item) {
    return scope_in(world, state).sees(item, light) && !has(world, state, item);
  });
}

std::vector<ItemId> contents_of(const World& world, const State& state, ItemId holder) {
  return items_where(world, [&](ItemId item) { return where(world, state, item) == location_of(holder); });
}

std::vector<Direction> exits_of(const World& world, const State& state) {
  const Place& place = world.places[shown_place(world, state)];
  if (place.kind != PlaceKind::map) return place.exits;
  std::vector<Direction> exits;
  for (const Direction direction : {Direction::north, Direction::south, Direction::east, Direction::west}) {
    const Property way{number(Property::north) + number(direction)};
    const Number tile = property(world, way, number(here_of(world, state)));
    if (tile != number(Location::nowhere)) exits.push_back(direction);
  }
  return exits;
}

std::vector<Location> tiles_in_view(const World& world, const State& state) {
  const Location here = here_of(world, state);
  const Map* map = map_at(world, here);
  if (map == nullptr) return {};
  if (is_dark(world, state)) return {here};
  const auto scope = scope_in(world, state);
  const grid::Point eye = map->point_of(here);
  const int radius = std::clamp(map->sight.value_or(explored_radius), 1, explored_radius);
  std::vector<Location> tiles;
  const auto add_walls_around = [&](grid::Point floor) {
    for (int around = 0; around < 9; ++around) {
      const grid::Point at{floor.x + around % 3 - 1, floor.y + around / 3 - 1};
      const bool is_wall = map->contains(at) && tile_kind_at(world, *map, at).glyph == "#";
      if (is_wall) tiles.push_back(map->location_at(at));
    }
  };
  for (int y = std::max(0, eye.y - radius); y <= std::min(map->height - 1, eye.y + radius); ++y) {
    for (int x = std::max(0, eye.x - radius); x <= std::min(map->width - 1, eye.x + radius); ++x) {
      const Location tile = map->location_at({x, y});
      if (!scope.is_in_view(tile)) continue;
      tiles.push_back(tile);
      const TileKind& kind = tile_kind_at(world, *map, {x, y});
      if (!kind.blocks_sight && (kind.door == Noun::none || item_is(world, state, kind.door, Field::open)))
        add_walls_around({x, y});
    }
  }
  std::ranges::sort(tiles);
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
  return tiles;
}

}  // namespace faden
