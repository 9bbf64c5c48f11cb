#include "shell/screens/map_route.hpp"

#include "engine/scope.hpp"
#include "games/route.hpp"
#include "shell/screens/keys.hpp"

namespace faden::shell {

std::vector<grid::Point> route_on_map(const StoryPlay& play, grid::Point goal) {
  const World& world = play.session.world();
  const State& state = play.session.state();
  const Map& map = *map_at(world, here_of(world, state));
  const grid::Point from = *play.snapshot.position;
  if (goal == from) return {from};

  grid::Grid barred(map.width, map.height);
  grid::Grid avoided = barred;
  for (const grid::Point at : games::all_fields(barred)) {
    const TileKind& tile = tile_kind_at(world, map, at);
    const bool is_shut = tile.door != Noun::none && !item_is(world, state, tile.door, Field::open);
    const bool is_known = state.explored[number(map.location_at(at))];
    barred.set(at, !is_known || (tile.door == Noun::none ? tile.blocks_move : is_shut));
    avoided.set(at, barred.at(at) || (tile.is_special && at != goal));
  }
  for (const ItemId item : play.snapshot.items) {
    const Location location = where(world, state, item);
    if (!world.items[item].is(Trait::solid) || map_at(world, location) != &map) continue;
    barred.set(map.point_of(location));
    avoided.set(map.point_of(location));
  }

  const bool ends_beside = !map.contains(goal) || barred.at(goal);
  const auto is_end = [&](grid::Point at) {
    return std::abs(at.x - goal.x) + std::abs(at.y - goal.y) == (ends_beside ? 1 : 0);
  };
  std::vector<grid::Point> route = games::route_to_nearest(avoided, from, is_end);
  if (route.empty()) route = games::route_to_nearest(barred, from, is_end);
  return route.size() > 1 ? route : std::vector{from, from + step_toward(goal - from)};
}

}  // namespace faden::shell
