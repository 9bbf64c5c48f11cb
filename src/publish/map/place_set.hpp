#pragma once

#include <vector>

#include "world/world.hpp"

namespace faden::publish {

// Either some places, or all but some: a rule seldom names many, however large the story is.
struct PlaceSet {
  std::vector<PlaceId> named;  // rising
  bool is_all_but = false;

  static PlaceSet all() { return {{}, true}; }
  bool empty() const { return !is_all_but && named.empty(); }
  bool contains(PlaceId place) const;
  bool operator==(const PlaceSet&) const = default;
};

PlaceSet operator~(PlaceSet set);
PlaceSet operator&(const PlaceSet& a, const PlaceSet& b);
PlaceSet operator|(const PlaceSet& a, const PlaceSet& b);

}  // namespace faden::publish
