#include "check/ratchet/symbolic/reach.hpp"

#include <algorithm>

#include "check/ratchet/symbolic/queries.hpp"
#include "engine/scope.hpp"
#include "grid/line.hpp"

namespace faden::check::ratchet::symbolic {
namespace {

Interval only(Location location) { return {number(location), number(location)}; }

}  // namespace

Term Reach::location_of_item(ItemId item) const {
  return term_of(space_, done_, space_.world.items[item].field(Field::location));
}

// A location is only ever written as a constant, so its term is that, or the level as it was.
Set Reach::is_at(ItemId item, std::span<const Interval> locations) {
  const Term term = location_of_item(item);
  const auto is_covered = [&](Location location) { return covers(locations, number(location)); };
  const bool spread_counts = std::ranges::any_of(space_.world.items[item].spread, is_covered);
  if (term.is_constant()) {
    const bool is_there =
        term.offset == number(Location::spread) ? spread_counts : covers(locations, term.offset);
    return is_there ? Set::all : Set::none;
  }
  const Set direct = among(space_, term.level, locations);
  return spread_counts ? space_.diagrams.unite(
                             direct, within(space_, term, number(Location::spread), number(Location::spread)))
                       : direct;
}

Set Reach::is_in(ItemId item, ItemId holder) {
  const int inside = number(location_of(holder));
  return item == holder ? Set::none : within(space_, location_of_item(item), inside, inside);
}

Set Reach::lies_within(ItemId item, const Area& area) {
  Set states = Set::none;
  for (const auto& [guard, locations] : area)
    states = space_.diagrams.unite(states, space_.diagrams.intersect(guard, is_at(item, locations)));
  return states;
}

Set Reach::is_open(ItemId item) {
  return within(space_, term_of(space_, done_, space_.world.items[item].field(Field::open)), 1, 1);
}

Set Reach::lies_in(ItemId item, Location location) {
  const World& world = space_.world;
  std::vector<Interval> locations{only(location)};
  const auto place = map_at(world, location) == nullptr ? place_at(world, location) : std::nullopt;
  if (place && world.places[*place].map >= 0) {
    const Map& map = world.maps[world.places[*place].map];
    locations.push_back(
        {number(map.first_tile), number(map.first_tile) + static_cast<int>(map.tiles.size()) - 1});
  }
  return is_at(item, locations);
}

Set Reach::inside_any(ItemId item, const std::vector<Set>& holders) {
  Set states = Set::none;
  for (std::size_t index = 0; index < holders.size(); ++index) {
    if (holders[index] == Set::none) continue;
    states = space_.diagrams.unite(
        states, space_.diagrams.intersect(is_in(item, space_.assumptions.holders[index]), holders[index]));
  }
  return states;
}

std::vector<Set> Reach::close_over_holders(const std::function<Set(ItemId)>& directly, bool only_open) {
  const std::vector<ItemId>& holders = space_.assumptions.holders;
  std::vector<Set> states(holders.size(), Set::none);
  for (bool has_grown = true; has_grown && !space_.diagrams.is_spent();) {
    has_grown = false;
    for (std::size_t index = 0; index < holders.size(); ++index) {
      const Item& holder = space_.world.items[holders[index]];
      const bool may_be_nested = location_of_item(holders[index]).is_constant() ||
                                 space_.assumptions.nested.contains(holders[index]);
      Set now = directly(holders[index]);
      if (may_be_nested) now = space_.diagrams.unite(now, inside_any(holders[index], states));
      if (only_open && (holder.is(Trait::container) || holder.is(Trait::openable)))
        now = space_.diagrams.intersect(now, is_open(holders[index]));
      has_grown = has_grown || now != states[index];
      states[index] = now;
    }
  }
  return states;
}

Set Reach::encloses(ItemId item, Location location) {
  const ItemId inner = holder_at(space_.world, location);
  if (inner == Noun::none || inner == item) return inner == item ? Set::all : Set::none;
  const auto [entry, is_new] = enclosed_.try_emplace(item);
  if (is_new)
    entry->second =
        close_over_holders([&](ItemId holder) { return holder == item ? Set::all : Set::none; }, false);
  return inside_any(inner, entry->second);
}

Reach::Area Reach::area_in_sight(bool beyond_reach) {
  const World& world = space_.world;
  const Location here = done_.position.here;
  std::map<Set, std::vector<Value>> tiles{{Set::all, {in_hands.low, in_hands.high}}};
  if (here != Location::nowhere) tiles[Set::all].push_back(number(here));
  const Map* map = map_at(world, here);
  for (int index = 0; map != nullptr && index < std::ssize(map->tiles); ++index) {
    const Location tile{number(map->first_tile) + index};
    const grid::Point offset = map->point_of(tile) - map->point_of(here);
    if (std::abs(offset.x) + std::abs(offset.y) == 1) tiles[Set::all].push_back(number(tile));
    const bool is_too_far = map->sight && Number{offset.x} * offset.x + Number{offset.y} * offset.y >
                                              Number{*map->sight} * *map->sight;
    if (!beyond_reach || is_too_far) continue;
    Set doors_open = Set::all;
    const bool is_clear = grid::line_is_clear(map->point_of(here), map->point_of(tile), [&](grid::Point at) {
      const TileKind& kind = tile_kind_at(world, *map, at);
      if (kind.door != Noun::none) doors_open = space_.diagrams.intersect(doors_open, is_open(kind.door));
      return kind.blocks_sight;
    });
    if (is_clear) tiles[doors_open].push_back(number(tile));
  }
  Area area;
  for (auto& [guard, locations] : tiles) area.emplace(guard, as_intervals(std::move(locations)));
  return area;
}

const Reach::Area& Reach::area_of(Way way) {
  std::optional<Area>& area = areas_[number(way)];
  if (!area)
    area = way <= Way::in_the_dark ? Area{{Set::all, {in_hands}}} : area_in_sight(way == Way::in_sight);
  return *area;
}

Set Reach::through_holders(ItemId item, Way way) {
  const auto directly = [&](ItemId which) { return lies_within(which, area_of(way)); };
  const Term location = location_of_item(item);
  if (location.is_constant() && holder_at(space_.world, static_cast<Location>(location.offset)) == Noun::none)
    return directly(item);
  std::optional<std::vector<Set>>& holders = holders_[number(way)];
  if (!holders) holders = close_over_holders(directly, way != Way::had);
  return space_.diagrams.unite(directly(item), inside_any(item, *holders));
}

Set Reach::is_dark() {
  if (dark_) return *dark_;
  Set dark = dark_condition_();
  for (const ItemId item : space_.world.items.ids()) {
    if (dark == Set::none) break;
    const Set lit = within(space_, term_of(space_, done_, space_.world.items[item].field(Field::lit)), 1, 1);
    if (lit != Set::none)
      dark = space_.diagrams.subtract(dark, space_.diagrams.intersect(lit, through_holders(item, Way::near)));
  }
  return dark_.emplace(dark);
}

Set Reach::by_light(ItemId item, Way way) {
  const Set in_light = through_holders(item, way);
  if (in_light == Set::none || is_dark() == Set::none) return in_light;
  return space_.diagrams.unite(space_.diagrams.subtract(in_light, is_dark()),
                               through_holders(item, Way::in_the_dark));
}

Set Reach::holds_fewer_than(Number count) {
  const auto [entry, is_new] = fewer_.try_emplace(count);
  if (!is_new) return entry->second;
  std::vector<int> levels;
  for (const ItemId item : space_.world.items.ids()) {
    const Term location = location_of_item(item);
    if (!location.is_constant())
      levels.push_back(location.level);
    else if (is_in_hands(static_cast<Location>(location.offset)))
      --count;
  }
  std::ranges::sort(levels);
  return entry->second = fewer_than(space_.diagrams, levels, in_hands, count);
}

}  // namespace faden::check::ratchet::symbolic
