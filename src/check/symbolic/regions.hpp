#pragma once

#include <map>
#include <optional>
#include <vector>

#include "check/symbolic/executor.hpp"
#include "check/symbolic/reductions.hpp"

// Lifting: where the player can walk, drop and take with no other effect, and can undo it all, it does not
// matter where they stand or where a portable item lies. docs/symbolic-search.md has the conditions and the
// argument.
namespace faden::check::symbolic {

// A room or a tile.
struct Spot {
  // Moves that lead to another spot and change nothing else, whatever is lifted.
  struct Way {
    int to;
    Set guard;
    std::vector<Action> actions;
  };
  Position position;
  std::vector<Way> ways;
  int zone = 0;  // spots that are always joined both ways share one
  int yard = -1;
  std::vector<bool> is_plain;  // by lifted item: here `take` and `drop` never do more than move it
};

// The spots of one zone where, in the same states, every lifted item can be dropped and taken.
struct Yard {
  int zone;
  Set guard;
  std::vector<Value> locations;
};

// One shape that a region can have.
struct Signature {
  Set guard;
  int home;                    // its first zone
  std::vector<Interval> pool;  // where a loose item may be: the hands, and the open yards
  int spots = 0;
};

class Regions {
 public:
  Regions(Space& space, Executor& executor, const Table<PlaceId, int>& ranks, Reductions reductions);

  std::optional<int> spot_at(const Position& position) const;
  const std::vector<Spot>& spots() const { return spots_; }
  const std::vector<Yard>& yards() const { return yards_; }
  int zones() const { return static_cast<int>(zone_ways_.size()); }
  const std::vector<ItemId>& lifted() const { return lifted_; }
  // Its index in `lifted`, or -1.
  int lifted_at(int level) const { return lifted_indices_[level]; }

  // The states in which the player can walk from each of these zones to the other.
  Set joined(int zone, int other);
  Set pool_has(int zone, const Yard& yard) {
    return space_.diagrams.intersect(joined(zone, yard.zone), yard.guard);
  }
  // The states in which a player in this zone can rearrange the lifted items at will.
  Set is_free(int zone);
  Set within_carry_limit() const { return within_limit_; }

  Signature signature(int zone, const Point& state);
  // From loose to each place in the pool.
  Rewrite spreading(const Signature& signature);
  // From each place in the pool to loose.
  Rewrite gathering(const Signature& signature);

  // The states of the region with this home that stand for at least one in `guard`.
  Set abstracted(int home, Set guard);

 private:
  void find_spots(const Table<PlaceId, int>& ranks);
  void choose_lifted();
  void set_lifted(std::vector<ItemId> items);
  Set regardless_of_lifted(Set guard);
  // Where dropping and taking the item do just that; and whether they never do more.
  std::pair<Set, bool> handling(const Spot& spot, ItemId item);
  Set pure_part(const Position& from, const Action& action, const Progression& result);
  void find_ways(int index, bool through_doors);
  void add_door_ways(int index, const Spot::Way& way);
  void find_zones();
  std::vector<Set> spread_over_zones(int zone, bool forward);
  Set abstracted_at(int home, Set guard, int level, bool tells_sites_apart);

  Space& space_;
  Executor& executor_;
  std::vector<Spot> spots_;
  std::map<Position, int> spot_indices_;
  std::vector<Set> depots_;  // by spot
  std::vector<Yard> yards_;
  std::vector<std::map<int, Set>> zone_ways_;
  std::vector<std::vector<Set>> joined_;
  std::vector<std::optional<Set>> free_;

  std::vector<ItemId> lifted_;
  std::vector<int> lifted_indices_;
  std::vector<int> unlifted_levels_;  // of the other items that can move
  Rewrite forget_lifted_{};
  int always_held_ = 0;
  Set within_limit_ = Set::all;
  Set has_free_hand_ = Set::all;
};

}  // namespace faden::check::symbolic
