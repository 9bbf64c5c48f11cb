#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "check/ratchet/guided/relaxation.hpp"

namespace faden::check::ratchet {

using Feature = std::uint64_t;  // a hash

inline Feature combined(Feature feature, Number value) {
  return Random{feature ^ static_cast<Feature>(value)}.next();
}

// A state with what seldom matters blurred: the very spot where an item was left, the exact count of a timer.
struct Sketch {
  Feature spot = 0;  // where the player is
  std::vector<Feature>
      plot;  // the story's flags, which items are in play, and which lie where the story put them
  std::vector<Feature> logistics;  // what is in hand and at hand, and the sizes of numbers
};

class Features {
 public:
  Features(const World& world, const Relaxation& relaxation);

  void sketch(const State& state, Sketch& sketch) const;

 private:
  const World& world_;
  std::vector<VarId> flags_;
  std::vector<VarId> numbers_;
  std::vector<VarId> item_locations_;
  std::set<std::pair<VarId, Value>> staged_;  // the places to which the story itself moves each item
  Table<Location, char> is_in_play_;
};

}  // namespace faden::check::ratchet
