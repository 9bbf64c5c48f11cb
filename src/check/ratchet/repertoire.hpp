#pragma once

#include <functional>
#include <vector>

#include "check/model/moves.hpp"

namespace faden::check::ratchet {

// The verbs that `Moves` may give in any state, by what they need.
struct Repertoire {
  // Incomplete once `keep_going` gives false.
  Repertoire(const World& world, Moves& moves, const std::function<bool()>& keep_going);

  struct Use {
    Action action;
    bool is_idle = false;  // everywhere, but it runs the author's prose
    ItemId also_in_reach = Noun::none;
  };
  std::vector<Use> without_reach;
  Table<ItemId, std::vector<Use>> with;  // by the first noun that must be in reach
};

}  // namespace faden::check::ratchet
