#include "check/telling_sums.hpp"

#include <set>

namespace faden::check {

const std::vector<int>* TellingSums::of(ExprId dice) {
  if (uses_.empty()) find_users();
  const auto [entry, is_new] = sums_.try_emplace(dice);
  if (is_new) entry->second = find_sums(dice);
  return entry->second.empty() ? nullptr : &entry->second;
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

std::vector<int> TellingSums::find_sums(ExprId dice) const {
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
  std::set<Number> results;
  for (auto sum = static_cast<int>(roll.value); sum <= roll.value * roll.sides; ++sum) {
    Number result = sum;
    for (const ExprId id : around) {
      const auto value_of = [&](ExprId operand) {
        return code_[operand].op == Op::constant ? code_[operand].value : result;
      };
      result = arithmetic(code_[id].op, value_of(code_[id].a), value_of(code_[id].b));
    }
    if (results.insert(result).second) sums.push_back(sum);
  }
  return sums;
}

}  // namespace faden::check
