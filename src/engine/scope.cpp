#include "engine/scope.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/machine.hpp"
#include "grid/line.hpp"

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

template <class Test>
bool lies_anywhere(const World& world, const State& state, ItemId item, Test test) {
  const Location location = where(world, state, item);
  return location == Location::spread ? std::ranges::any_of(world.items[item].spread, test) : test(location);
}

// Whether the item is in the player's hands or lies where `test` holds, with nothing closed around it.
template <class Test>
bool is_exposed(const World& world, const State& state, ItemId item, Test test) {
  for (ItemId holder{}; (holder = holder_at(world, where(world, state, item))) != Noun::none; item = holder) {
    if (is_closed(world, state, holder)) return false;
  }
  return lies_anywhere(world, state, item, [&](Location at) { return is_in_hands(at) || test(at); });
}

bool in_reach_if(bool light, const World& world, const State& state, ItemId item) {
  const Location here = here_of(world, state);
  return is_exposed(world, state, item, [&](Location at) { return light && is_near(world, here, at); });
}

bool is_barred(const World& world, const State& state, const TileKind& kind) {
  return kind.door != Noun::none && !item_is(world, state, kind.door, Field::open);
}

bool is_opaque(const World& world, const State& state, const Map& map, grid::Point at) {
  const TileKind& kind = tile_kind_at(world, map, at);
  return kind.blocks_sight || is_barred(world, state, kind);
}

bool in_line_of_sight(const World& world, const State& state, const Map& map, grid::Point from,
                      grid::Point to) {
  const Number dx = to.x - from.x;
  const Number dy = to.y - from.y;
  if (map.sight && dx * dx + dy * dy > Number{*map.sight} * *map.sight) return false;
  return grid::line_is_clear(from, to, [&](grid::Point at) { return is_opaque(world, state, map, at); });
}

bool sees_if(bool light, const World& world, const State& state, ItemId item) {
  const Location here = here_of(world, state);
  const Map* map = map_at(world, here);
  return is_exposed(world, state, item, [&](Location at) {
    if (!light) return false;
    if (is_near(world, here, at)) return true;
    return map != nullptr && map_at(world, at) == map &&
           in_line_of_sight(world, state, *map, map->point_of(here), map->point_of(at));
  });
}

}  // namespace

bool is_near(const World& world, Location here, Location there) {
  if (here == there) return here != Location::nowhere;
  const Map* map = world.maps.empty() ? nullptr : map_at(world, here);
  if (map == nullptr || map_at(world, there) != map) return false;
  const grid::Point a = map->point_of(here);
  const grid::Point b = map->point_of(there);
  return std::abs(a.x - b.x) + std::abs(a.y - b.y) == 1;
}

bool lies_in(const World& world, const State& state, ItemId item, Location location) {
  return lies_anywhere(world, state, item, [&](Location at) {
    const Map* map = map_at(world, at);
    return at == location || (map != nullptr && location_of(world, map->place) == location);
  });
}

bool encloses(const World& world, const State& state, ItemId item, Location location) {
  for (ItemId holder{}; (holder = holder_at(world, location)) != Noun::none;) {
    if (holder == item) return true;
    location = where(world, state, holder);
  }
  return false;
}

bool is_closed(const World& world, const State& state, ItemId item) {
  const bool can_close = world.items[item].is(Trait::container) || world.items[item].is(Trait::openable);
  return can_close && !item_is(world, state, item, Field::open);
}

bool has(const World& world, const State& state, ItemId item) {
  Location location = where(world, state, item);
  while ((item = holder_at(world, location)) != Noun::none) location = where(world, state, item);
  return is_in_hands(location);
}

int hand_count(const World& world, const State& state) {
  int count = 0;
  for (const ItemId item : world.items.ids()) count += is_in_hands(where(world, state, item)) ? 1 : 0;
  return count;
}

bool is_dark(const World& world, const State& state) {
  const auto place = place_at(world, here_of(world, state));
  if (!place || !holds(world, state, world.places[*place].dark)) return false;
  for (const ItemId item : world.items.ids()) {
    if (item_is(world, state, item, Field::lit) && in_reach_if(true, world, state, item)) return false;
  }
  return true;
}

bool in_reach(const World& world, const State& state, ItemId item) {
  return in_reach_if(!is_dark(world, state), world, state, item);
}

bool sees(const World& world, const State& state, ItemId item) {
  return sees_if(!is_dark(world, state), world, state, item);
}

void collect_in_reach(const World& world, const State& state, std::vector<ItemId>& items) {
  const bool light = !is_dark(world, state);
  items.clear();
  for (const ItemId item : world.items.ids()) {
    if (in_reach_if(light, world, state, item)) items.push_back(item);
  }
}

std::vector<ItemId> items_in_hands(const World& world, const State& state) {
  return items_where(world, [&](ItemId item) { return is_in_hands(where(world, state, item)); });
}

std::vector<ItemId> items_in_sight(const World& world, const State& state) {
  const bool light = !is_dark(world, state);
  return items_where(
      world, [&](ItemId item) { return sees_if(light, world, state, item) && !has(world, state, item); });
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
      if (!is_near(world, here, tile) && !in_line_of_sight(world, state, *map, eye, {x, y})) continue;
      tiles.push_back(tile);
      if (!is_opaque(world, state, *map, {x, y})) add_walls_around({x, y});
    }
  }
  std::ranges::sort(tiles);
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
  return tiles;
}

}  // namespace faden
