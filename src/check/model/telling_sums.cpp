#include "check/model/telling_sums.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace faden::check {

const std::vector<int>* TellingSums::of(ExprId dice) {
  const auto [entry, is_new] = sums_.try_emplace(dice);
  if (is_new) {
    const std::vector<int> all = stand_ins(dice);
    const std::set<int> distinct(all.begin(), all.end());
    entry->second.assign(distinct.begin(), distinct.end());
  }
  return entry->second.empty() ? nullptr : &entry->second;
}

std::vector<int> TellingSums::worth_trying(ExprId dice, std::optional<int> forced_face) {
  const auto count = static_cast<int>(code_[dice].value);
  const int sides = code_[dice].sides;
  if (forced_face) return {count * std::clamp(*forced_face, 1, sides)};
  if (const std::vector<int>* sums = of(dice)) return *sums;
  std::vector<int> sums(count * (sides - 1) + 1);
  std::iota(sums.begin(), sums.end(), count);
  return sums;
}

void TellingSums::find_users() {
  uses_ = Table<ExprId, int>(code_.exprs.size());
  users_ = Table<ExprId, ExprId>(code_.exprs.size());
  for (const ExprId id : code_.exprs.ids()) {
    for (const ExprId operand : {code_[id].a, code_[id].b, code_[id].c}) {
      ++uses_[operand];
      users_[operand] = id;
    }
  }
  for (const Stmt& stmt : code_.stmts) {
    ++uses_[stmt.a];
    ++uses_[stmt.b];
  }
}

std::vector<int> TellingSums::stand_ins(ExprId dice) {
  if (uses_.empty()) find_users();
  // The operators, from the inside out, that see nothing but these dice and constants.
  std::vector<ExprId> around;
  for (ExprId inner = dice; uses_[inner] == 1; inner = around.back()) {
    const Expr& user = code_[users_[inner]];
    if (!is_arithmetic(user.op) || code_[user.a == inner ? user.b : user.a].op != Op::constant) break;
    around.push_back(users_[inner]);
  }
  constexpr Number most_to_try = 100'000;
  const Expr& roll = code_[dice];
  if (around.empty() || roll.value * roll.sides > most_to_try) return {};
  std::vector<int> sums;
  std::map<Number, int> lowest_sums;  // by result
  for (auto sum = static_cast<int>(roll.value); sum <= roll.value * roll.sides; ++sum) {
    Number result = sum;
    for (const ExprId id : around) {
      const auto value_of = [&](ExprId operand) {
        return code_[operand].op == Op::constant ? code_[operand].value : result;
      };
      result = arithmetic(code_[id].op, value_of(code_[id].a), value_of(code_[id].b));
    }
    sums.push_back(lowest_sums.try_emplace(result, sum).first->second);
  }
  return sums;
}

}  // namespace faden::check
