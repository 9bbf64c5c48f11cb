#include "shell/map_view.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engine/scope.hpp"

namespace faden {
namespace {

std::string one_cell(std::string_view symbol) {
  return text_width(symbol) == 1 && printable(symbol) == symbol ? std::string(symbol) : "?";
}

// A glyph that only marks where something starts is drawn as the floor that it is.
MapCell terrain_cell(const World& world, const State& state, const TileKind& tile, MapCell::Known known) {
  using enum MapCell::Kind;
  if (tile.door != Noun::none) {
    const bool seen_open = known == MapCell::Known::seen && item_is(world, state, tile.door, Field::open);
    return {known, door, seen_open ? "'" : "+", tile.door};
  }
  if (tile.blocks_move && tile.blocks_sight) return {known, wall, one_cell(tile.glyph)};
  const bool stands_out = tile.blocks_move || tile.blocks_sight || tile.is_special;
  if (!stands_out || tile.glyph == "@") return {known, floor, "."};
  return {known, feature, one_cell(tile.glyph)};
}

MapCell item_cell(const World& world, ItemId id) {
  const Item& item = world.items[id];
  if (!item.is(Trait::person) && !item.is(Trait::solid))
    return {MapCell::Known::seen, MapCell::Kind::item, "*", id};
  return {MapCell::Known::seen, MapCell::Kind::person, one_cell(capitalized(first_characters(item.name, 1))),
          id};
}

}  // namespace

std::optional<MapView> map_view(const World& world, const State& state, int width, int height) {
  const Map* map = map_at(world, here_of(world, state));
  if (map == nullptr) return std::nullopt;
  MapView view;
  view.player = map->point_of(here_of(world, state));
  view.width = std::clamp(width, 1, map->width);
  view.height = std::clamp(height, 1, map->height);
  view.origin = {std::clamp(view.player.x - view.width / 2, 0, map->width - view.width),
                 std::clamp(view.player.y - view.height / 2, 0, map->height - view.height)};
  const std::vector<Location> in_view = tiles_in_view(world, state);
  for (int index = 0; index < view.width * view.height; ++index) {
    const grid::Point at{view.origin.x + index % view.width, view.origin.y + index / view.width};
    const Location tile = map->location_at(at);
    const bool seen = std::ranges::binary_search(in_view, tile);
    const auto known = seen ? MapCell::Known::seen : MapCell::Known::remembered;
    view.cells.push_back(seen || state.explored[number(tile)]
                             ? terrain_cell(world, state, tile_kind_at(world, *map, at), known)
                             : MapCell{});
  }
  const auto put = [&](grid::Point at, MapCell cell) {
    const int column = at.x - view.origin.x;
    const int row = at.y - view.origin.y;
    if (column < 0 || row < 0 || column >= view.width || row >= view.height) return;
    MapCell& under = view.cells[row * view.width + column];
    const bool is_its_door = under.kind == MapCell::Kind::door && cell.item == under.item;
    if (cell.kind > under.kind && !is_its_door) under = std::move(cell);
  };
  for (const ItemId item : items_in_sight(world, state)) {
    const Location location = where(world, state, item);
    if (map_at(world, location) == map) put(map->point_of(location), item_cell(world, item));
  }
  put(view.player, {MapCell::Known::seen, MapCell::Kind::player, "@"});
  return view;
}

std::vector<std::string> draw_map(const MapView& view) {
  grid::Point first{view.width, view.height};
  grid::Point last{-1, -1};
  for (int index = 0; index < view.width * view.height; ++index) {
    if (view.cells[index].known == MapCell::Known::unknown) continue;
    first = {std::min(first.x, index % view.width), std::min(first.y, index / view.width)};
    last = {std::max(last.x, index % view.width), index / view.width};
  }
  std::vector<std::string> rows;
  for (int y = first.y; y <= last.y; ++y) {
    std::string& row = rows.emplace_back();
    for (int x = first.x; x <= last.x; ++x) row += view.at(x, y).symbol;
    row.erase(row.find_last_not_of(' ') + 1);
  }
  return rows;
}

}  // namespace faden
