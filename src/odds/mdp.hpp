#pragma once

#include <cstdint>
#include <ranges>
#include <vector>

#include "check/state_store.hpp"

namespace faden::odds {

using Node = std::uint32_t;
inline constexpr Node won = 0;
inline constexpr Node lost = 1;     // any other ending
inline constexpr Node unknown = 2;  // what follows a gap of an import, or too many dice
inline constexpr Node first_state = 3;

struct Branch {
  Node to;
  double probability;
};
using Distribution = std::vector<Branch>;

// A Markov decision process: in a node the player picks a move, and the dice pick one of its branches.
// Branches may lead to nodes from `size()` on, of which nothing is known yet.
class Mdp {
 public:
  using Index = std::uint32_t;

  Mdp() {
    first_branch_.push_back(0);
    for (Node node = 0; node <= first_state; ++node) first_move_.push_back(0);
  }

  // To the node that is not yet closed.
  void add_move(const Distribution& branches) {
    for (const Branch& branch : branches) {
      targets_.push_back(branch.to);
      probabilities_.push_back(branch.probability);
    }
    first_branch_.push_back(static_cast<Index>(targets_.size()));
  }
  void close_node() { first_move_.push_back(static_cast<Index>(first_branch_.size() - 1)); }

  Node size() const { return static_cast<Node>(first_move_.size() - 1); }
  auto moves(Node node) const { return std::views::iota(first_move_[node], first_move_[node + 1]); }
  auto branches(Index move) const { return std::views::iota(first_branch_[move], first_branch_[move + 1]); }
  Node target(Index branch) const { return targets_[branch]; }
  double probability(Index branch) const { return probabilities_[branch]; }

  bool is_full() const { return targets_.size() > INT32_MAX; }
  std::size_t bytes() const {
    return first_move_.bytes() + first_branch_.bytes() + targets_.bytes() + probabilities_.bytes();
  }

 private:
  check::Pile<Index> first_move_;
  check::Pile<Index> first_branch_;
  check::Pile<Node> targets_;
  check::Pile<double> probabilities_;
};

}  // namespace faden::odds
