#pragma once

#include <vector>

#include "check/symbolic/space.hpp"

namespace faden::check::symbolic {

// Which levels may still be read, place by place. A codeword that no later passage asks for is then
// forgotten, and states that differ only in it become one. The graph checks every move against this before it
// trusts it.
class Liveness {
 public:
  explicit Liveness(const Space& space);

  bool is_live(const Position& position, int level) const {
    const std::vector<bool>& places = live_[level];
    return places.empty() || places[number(position.place)] || places[number(shown_place(position))];
  }
  // The levels that are not live everywhere.
  const std::vector<int>& mortal_levels() const { return mortal_; }

 private:
  std::vector<std::vector<bool>> live_;  // by level and place; empty for everywhere
  std::vector<int> mortal_;
};

}  // namespace faden::check::symbolic
