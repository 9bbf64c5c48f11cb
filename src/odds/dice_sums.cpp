#include "odds/dice_sums.hpp"

#include <algorithm>
#include <map>

namespace faden::odds {
namespace {

// From the lowest sum up. The falling half mirrors the rising one, since the window would lose its digits.
std::vector<double> distribution_of(int count, int sides) {
  std::vector<double> before{1};
  for (int die = 0; die < count; ++die) {
    std::vector<double> after(before.size() + sides - 1);
    double window = 0;
    for (int sum = 0; sum < (std::ssize(after) + 1) / 2; ++sum) {
      if (sum < std::ssize(before)) window += before[sum];
      if (sum >= sides) window -= before[sum - sides];
      after[sum] = after[after.size() - 1 - sum] = window / sides;
    }
    before = std::move(after);
  }
  return before;
}

}  // namespace

const std::vector<Sum>& DiceSums::of(ExprId dice) {
  std::vector<Sum>& sums = sums_[dice];
  if (!sums.empty()) return sums;
  const auto count = static_cast<int>(code_[dice].value);
  const std::vector<double> distribution = distribution_of(count, code_[dice].sides);
  const std::vector<int> stand_ins = telling_sums_.stand_ins(dice);
  std::map<int, double> merged;
  for (int index = 0; index < std::ssize(distribution); ++index)
    merged[stand_ins.empty() ? count + index : stand_ins[index]] += distribution[index];
  for (const auto& [value, probability] : merged) sums.push_back({value, probability});
  return sums;
}

bool has_dice(const Code& code) {
  return std::ranges::any_of(code.exprs, [](const Expr& expr) { return expr.op == Op::roll; });
}

}  // namespace faden::odds
