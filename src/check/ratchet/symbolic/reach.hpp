#pragma once

#include <functional>
#include <map>
#include <optional>

#include "check/ratchet/symbolic/space.hpp"

namespace faden::check::ratchet::symbolic {

// engine/scope.hpp once more, for all states at a time: each function gives those in which its namesake holds
// after `done`. The property tests hold the two together.
class Reach {
 public:
  // `dark_condition` gives where the room's own `dark` holds. It may ask this object what the player has.
  Reach(Space& space, Progression done, std::function<Set()> dark_condition)
      : space_(space), done_(std::move(done)), dark_condition_(std::move(dark_condition)) {}

  Set lies_in(ItemId item, Location location);
  Set encloses(ItemId item, Location location);
  Set has(ItemId item) { return through_holders(item, Way::had); }
  Set is_held(ItemId item) { return is_at(item, {&in_hands, 1}); }
  Set is_dark();
  Set in_reach(ItemId item) { return by_light(item, Way::near); }
  Set sees(ItemId item) { return by_light(item, Way::in_sight); }
  Set holds_fewer_than(Number count);

 private:
  // What counts for the outermost holder.
  enum class Way : std::uint8_t { had, in_the_dark, near, in_sight, count };
  using Area = std::map<Set, std::vector<Interval>>;  // locations, by the states in which they count

  Term location_of_item(ItemId item) const;
  Set is_at(ItemId item, std::span<const Interval> locations);
  Set is_in(ItemId item, ItemId holder);
  Set lies_within(ItemId item, const Area& area);
  Set is_open(ItemId item);
  const Area& area_of(Way way);
  Area area_in_sight(bool beyond_reach);
  Set through_holders(ItemId item, Way way);
  Set by_light(ItemId item, Way way);

  // For each holder, the least states in which `directly` holds for it, or it is in such a holder that
  // `passes`.
  std::vector<Set> close_over_holders(const std::function<Set(ItemId)>& directly, bool only_open);
  Set inside_any(ItemId item, const std::vector<Set>& holders);

  Space& space_;
  Progression done_;
  std::function<Set()> dark_condition_;
  std::optional<Set> dark_;
  std::array<std::optional<Area>, number(Way::count)> areas_;
  std::array<std::optional<std::vector<Set>>, number(Way::count)> holders_;
  std::map<ItemId, std::vector<Set>> enclosed_;  // where each holder is, or is inside, this item
  std::map<Number, Set> fewer_;
};

}  // namespace faden::check::ratchet::symbolic
