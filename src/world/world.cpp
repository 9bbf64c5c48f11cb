#include "world/world.hpp"

#include <algorithm>

namespace faden {
namespace {

Number tile_property(const World& world, Property which, Location tile) {
  const Map* map = map_at(world, tile);
  if (map == nullptr) return which >= Property::north ? number(Location::nowhere) : -1;
  grid::Point at = map->point_of(tile);
  switch (which) {
    case Property::tile_kind: return map->tiles[number(tile) - number(map->first_tile)];
    case Property::door: return number(tile_kind_at(world, *map, at).door);
    case Property::x: return at.x;
    case Property::y: return at.y;
    case Property::north: --at.y; break;
    case Property::south: ++at.y; break;
    case Property::east: ++at.x; break;
    default: --at.x; break;
  }
  const bool passable = map->contains(at) && !tile_kind_at(world, *map, at).blocks_move;
  return number(passable ? map->location_at(at) : Location::nowhere);
}

Location landing(const World& world, PlaceId place) {
  const int map = world.places[place].map;
  return map < 0 ? location_of(world, place) : world.maps[map].entry;
}

}  // namespace

const Naming& naming_of(const World& world, Noun noun) {
  if (is_item(world, noun)) return world.items[noun];
  return world.topics[number(noun) - world.items.size()];
}

int location_count(const World& world) {
  if (world.maps.empty()) return number(location_of(world, PlaceId{world.places.size()}));
  return number(world.maps.back().first_tile) + static_cast<int>(world.maps.back().tiles.size());
}

std::optional<PlaceId> place_at(const World& world, Location location) {
  const int index = number(location) - number(location_of(world, PlaceId{0}));
  if (index < 0) return std::nullopt;
  if (index < world.places.size()) return PlaceId{index};
  const Map* map = map_at(world, location);
  return map != nullptr ? std::optional(map->place) : std::nullopt;
}

const Map* map_at(const World& world, Location location) {
  const auto after = std::ranges::upper_bound(world.maps, location, {}, &Map::first_tile);
  if (after == world.maps.begin()) return nullptr;
  const Map& map = *(after - 1);
  return number(location) - number(map.first_tile) < std::ssize(map.tiles) ? &map : nullptr;
}

const TileKind& tile_kind_at(const World& world, const Map& map, grid::Point at) {
  return world.tile_kinds[map.tiles[at.y * map.width + at.x]];
}

Number property(const World& world, Property which, Number of) {
  const auto index = static_cast<int>(of);
  const bool is_place = of >= 0 && of < world.places.size();
  switch (which) {
    case Property::traits: return is_item(world, of) ? world.items[ItemId{index}].traits : 0;
    case Property::key: return number(is_item(world, of) ? world.items[ItemId{index}].key : Noun::none);
    case Property::inside: return number(is_item(world, of) ? location_of(ItemId{index}) : Location::nowhere);
    case Property::kind: return is_place ? number(world.places[PlaceId{index}].kind) : -1;
    case Property::landing: return number(is_place ? landing(world, PlaceId{index}) : Location::nowhere);
    case Property::place: return number(place_at(world, Location{index}).value_or(PlaceId{-1}));
    default: return tile_property(world, which, Location{index});
  }
}

std::optional<VerbId> find_verb(const World& world, Builtin builtin, std::optional<Direction> direction) {
  for (const VerbId id : world.verbs.ids()) {
    if (world.verbs[id].builtin == builtin && world.verbs[id].direction == direction) return id;
  }
  return std::nullopt;
}

std::string_view name_of(PlaceKind kind) {
  constexpr std::array<std::string_view, 5> names{"room", "map", "passage", "page", "ending"};
  return names[number(kind)];
}

Error error_at(const Table<FileId, SourceFile>& files, SourcePos pos, std::string message, std::string hint) {
  const SourceFile& file = files[pos.file];
  std::string_view rest = file.text;
  for (int line = 1; line < pos.line && !rest.empty(); ++line) {
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  }
  const std::string_view source_line = pos.line > 0 ? rest.substr(0, rest.find('\n')) : "";
  return {std::move(message), std::move(hint), file.name, pos.line, pos.column, std::string(source_line)};
}

}  // namespace faden
