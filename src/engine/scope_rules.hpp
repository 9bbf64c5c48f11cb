#pragma once

#include <vector>

#include "grid/line.hpp"
#include "world/world.hpp"

namespace faden {

enum class TilePair : std::uint8_t { adjacent, in_sight };

// The rules of scope and darkness. The engine asks them of one state, and the checker of all states at once,
// so they are written against `Facts`, which supplies the logic:
//   Truth, Where             a truth value and a location, or formulas for them
//   truth, both, either, negation      the second operand is a function, which is called only if needed
//   here, where, at, same    the player's location, an item's, a fixed one, and their equality
//   flag, holds              a Field of an item, and a condition of the story
//   in_holder(where, test)   whether that is in or on an item that passes
//   in_place(where, test)    whether that is, or is a tile of, a place that passes
//   on_tile(where, test)     whether that is a tile that passes
//   between(a, b, tile_pair, find)   `find()`, which depends only on the two locations and the doors on maps
//   outward(item, passes, test)   whether the item passes `test`, or one around it does, with only holders
//                            that pass `passes` on the way out
template <class Facts>
class ScopeRules {
 public:
  using Truth = Facts::Truth;
  using Where = Facts::Where;

  ScopeRules(const World& world, Facts facts) : world_(world), f_(facts) {}

  Truth is_in_hands(Where at) const {
    return f_.either(f_.same(at, f_.at(Location::carried)),
                     [&] { return f_.same(at, f_.at(Location::worn)); });
  }

  Truth lies_in(ItemId item, Where location) const {
    return lies_anywhere(item, [&](Where at) {
      return f_.either(f_.same(at, location), [&] {
        return f_.on_tile(at, [&](const Map& map, grid::Point) {
          return f_.same(location, f_.at(location_of(world_, map.place)));
        });
      });
    });
  }

  Truth encloses(ItemId item, Where location) const {
    return f_.in_holder(location, [&](ItemId inner) {
      return f_.outward(inner, any_holder, [&](ItemId holder) { return f_.truth(holder == item); });
    });
  }

  Truth is_closed(ItemId item) const {
    const bool can_close = world_.items[item].is(Trait::container) || world_.items[item].is(Trait::openable);
    return can_close ? f_.negation(f_.flag(item, Field::open)) : f_.truth(false);
  }

  Truth has(ItemId item) const {
    return f_.outward(item, any_holder, [&](ItemId outer) { return is_in_hands(f_.where(outer)); });
  }

  Truth is_near(Where here, Where there) const {
    const Truth is_same =
        f_.both(f_.same(here, there), [&] { return f_.negation(f_.same(here, f_.at(Location::nowhere))); });
    const auto is_beside = [&](const Map& map, grid::Point at) {
      const std::array<grid::Point, 4> around{
          {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}}};
      return any_of(around, [&](grid::Point next) {
        return map.contains(next) ? f_.same(there, f_.at(map.location_at(next))) : f_.truth(false);
      });
    };
    return f_.either(is_same, [&] {
      return f_.between(here, there, TilePair::adjacent, [&] { return f_.on_tile(here, is_beside); });
    });
  }

  Truth is_dark() const {
    const Truth needs_light =
        f_.in_place(f_.here(), [&](PlaceId place) { return f_.holds(world_.places[place].dark); });
    const auto gives_light = [&](ItemId item) {
      return f_.both(f_.flag(item, Field::lit), [&] { return in_reach(item, f_.truth(true)); });
    };
    return f_.both(needs_light, [&] { return f_.negation(any_of(world_.items.ids(), gives_light)); });
  }

  // Whether the item is in the player's hands, or lies in the light where `test` holds, with nothing closed
  // around it.
  Truth is_exposed(ItemId item, Truth is_light, auto test) const {
    const auto is_open = [&](ItemId holder) { return f_.negation(is_closed(holder)); };
    return f_.outward(item, is_open, [&](ItemId outer) {
      return f_.either(is_in_hands(f_.where(outer)),
                       [&] { return f_.both(is_light, [&] { return lies_anywhere(outer, test); }); });
    });
  }

  Truth in_reach(ItemId item, Truth is_light) const {
    return is_exposed(item, is_light, [&](Where at) { return is_near(f_.here(), at); });
  }

  Truth sees(ItemId item, Truth is_light) const {
    return is_exposed(item, is_light, [&](Where at) {
      return f_.either(is_near(f_.here(), at), [&] { return is_in_line_of_sight(at); });
    });
  }

  Truth is_opaque(const TileKind& kind) const {
    if (kind.blocks_sight || kind.door == Noun::none) return f_.truth(kind.blocks_sight);
    return f_.negation(f_.flag(kind.door, Field::open));
  }

  Truth has_clear_line(const Map& map, grid::Point from, grid::Point to) const {
    if (map.sight && !grid::in_range(from, to, *map.sight)) return f_.truth(false);
    Truth is_clear = f_.truth(true);
    grid::line_is_clear(from, to, [&](grid::Point at) {
      is_clear = f_.both(is_clear, [&] { return f_.negation(is_opaque(tile_kind_at(world_, map, at))); });
      return is_clear == f_.truth(false);
    });
    return is_clear;
  }

 private:
  static Truth any_holder(ItemId /*holder*/) { return Facts::truth(true); }

  Truth any_of(const auto& range, auto test) const {
    Truth found = f_.truth(false);
    for (const auto& element : range) {
      found = f_.either(found, [&] { return test(element); });
      if (found == f_.truth(true)) break;
    }
    return found;
  }

  Truth lies_anywhere(ItemId item, auto test) const {
    const Where at = f_.where(item);
    const std::vector<Location>& spread = world_.items[item].spread;
    if (spread.empty()) return test(at);
    const Truth is_spread = f_.same(at, f_.at(Location::spread));
    const auto in_any_room = [&] { return any_of(spread, [&](Location one) { return test(f_.at(one)); }); };
    return f_.either(f_.both(is_spread, in_any_room),
                     [&] { return f_.both(f_.negation(is_spread), [&] { return test(at); }); });
  }

  Truth is_in_line_of_sight(Where at) const {
    const auto is_in_sight = [&](const Map& map, grid::Point to) {
      return f_.on_tile(f_.here(), [&](const Map& own, grid::Point from) {
        return &own == &map ? has_clear_line(map, from, to) : f_.truth(false);
      });
    };
    return f_.between(f_.here(), at, TilePair::in_sight, [&] { return f_.on_tile(at, is_in_sight); });
  }

  const World& world_;
  Facts f_;
};

}  // namespace faden
