#pragma once

#include <vector>

#include "world/geometry.hpp"

namespace faden {

// The rules of scope and darkness. The engine asks them of one state, and the checker of all states at once,
// so they are written against `Facts`, which supplies the logic:
//   Truth, Where             a truth value and a location, or formulas for them
//   truth, both, either, negation      the second operand is a function, which is called only if needed
//   here, where, at, same    the player's location, an item's, a fixed one, and their equality
//   flag, holds              a Field of an item, and a condition of the story
//   in_holder(where, test)   whether that is in or on an item that passes
//   in_place(where, test)    whether that is, or is a tile of, a place that passes
//   related(relation, a, b)  whether these are tiles with that TileRelation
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
      const auto is_its_map = [&](const Map& map) {
        return f_.both(f_.same(location, f_.at(location_of(world_, map.place))), [&] {
          return f_.in_place(at, [&](PlaceId place) { return f_.truth(place == map.place); });
        });
      };
      return f_.either(f_.same(at, location), [&] { return any_of(world_.maps, is_its_map); });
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
    const auto is_room = [&](PlaceId place) {
      return f_.truth(world_.places[place].kind == PlaceKind::room);
    };
    return f_.either(f_.both(f_.same(here, there), [&] { return f_.in_place(here, is_room); }),
                     [&] { return f_.related(TileRelation::within_a_step, here, there); });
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
    return is_exposed(item, is_light, [&](Where at) { return is_in_view(at); });
  }

  Truth is_in_view(Where at) const {
    const auto is_behind_shut_door = [&](int kind) {
      const ItemId door = world_.tile_kinds[kind].door;
      if (door == Noun::none) return f_.truth(false);
      return f_.both(f_.negation(f_.flag(door, Field::open)),
                     [&] { return f_.related(behind(kind), f_.here(), at); });
    };
    return f_.either(is_near(f_.here(), at), [&] {
      return f_.both(f_.related(TileRelation::in_sight, f_.here(), at), [&] {
        const IdRange<int> kinds{static_cast<int>(world_.tile_kinds.size())};
        return f_.negation(any_of(kinds, is_behind_shut_door));
      });
    });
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

  const World& world_;
  Facts f_;
};

}  // namespace faden
