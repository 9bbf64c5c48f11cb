#pragma once

#include <optional>
#include <vector>

#include "check/budget.hpp"
#include "odds/chance.hpp"
#include "odds/mdp.hpp"

namespace faden::odds {

struct Solution {
  std::vector<Chance> chances;  // of a win with the best play, by node
  // By node, which of its moves to make so as to win at least as often as its lower bound says.
  std::vector<std::optional<Mdp::Index>> policy;

  Chance chance_of(Node node) const { return node < chances.size() ? chances[node] : Chance{}; }
};

// What `solve` needs besides the process itself.
inline constexpr std::size_t solver_bytes_per_node = 80;

// Closes in on each node's value from below and from above. The bounds hold whenever it stops.
Solution solve(const Mdp& mdp, check::Budget& budget);

}  // namespace faden::odds
