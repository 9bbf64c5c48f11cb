#include "world/geometry.hpp"

#include "grid/line.hpp"

namespace faden {

bool are_related(const World& world, TileRelation relation, Location from, Location to) {
  const Map* map = map_at(world, from);
  if (map == nullptr || map != map_at(world, to)) return false;
  const grid::Point a = map->point_of(from);
  const grid::Point b = map->point_of(to);
  if (relation == TileRelation::within_a_step) return grid::in_range(a, b, 1);
  if (map->sight && !grid::in_range(a, b, *map->sight)) return false;
  if (relation == TileRelation::in_sight)
    return grid::line_is_clear(a, b,
                               [&](grid::Point at) { return tile_kind_at(world, *map, at).blocks_sight; });
  return !grid::line_is_clear(
      a, b, [&](grid::Point at) { return behind(map->tiles[at.y * map->width + at.x]) == relation; });
}

}  // namespace faden
