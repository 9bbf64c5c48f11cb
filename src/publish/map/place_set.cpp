#include "publish/map/place_set.hpp"

#include <algorithm>
#include <iterator>

namespace faden::publish {

bool PlaceSet::contains(PlaceId place) const {
  return std::ranges::binary_search(named, place) != is_all_but;
}

PlaceSet operator~(PlaceSet set) {
  set.is_all_but = !set.is_all_but;
  return set;
}

PlaceSet operator&(const PlaceSet& a, const PlaceSet& b) {
  PlaceSet both{{}, a.is_all_but && b.is_all_but};
  const auto out = std::back_inserter(both.named);
  if (both.is_all_but) {
    std::ranges::set_union(a.named, b.named, out);
  } else {
    const PlaceSet& other = a.is_all_but ? a : b;
    std::ranges::copy_if(a.is_all_but ? b.named : a.named, out,
                         [&](PlaceId place) { return other.contains(place); });
  }
  return both;
}

PlaceSet operator|(const PlaceSet& a, const PlaceSet& b) { return ~(~a & ~b); }

}  // namespace faden::publish
