#pragma once

#include <map>
#include <optional>
#include <vector>

#include "world/program.hpp"

namespace faden::check {

// Where dice are only compared with a constant, as in `1d100 < 8`, two sums show all that can happen.
class TellingSums {
 public:
  explicit TellingSums(const Code& code) : code_(code) {}

  // The lowest sum for each value that the expression around these dice can have, rising.
  // Null if all sums must be tried.
  const std::vector<int>* of(ExprId dice);

  // Those, or else every sum. With a forced face there is only one.
  std::vector<int> worth_trying(ExprId dice, std::optional<int> forced_face);

  // For each sum, from the lowest, the one of `of` that stands for it. Empty if all sums must be tried.
  std::vector<int> stand_ins(ExprId dice);

 private:
  void find_users();

  const Code& code_;
  Table<ExprId, int> uses_;      // found when first needed
  Table<ExprId, ExprId> users_;  // an expression that has this operand, or zero
  std::map<ExprId, std::vector<int>> sums_;
};

}  // namespace faden::check
