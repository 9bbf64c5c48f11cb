#include "compile/all_or_any.hpp"

#include <algorithm>

namespace faden::compiler {
namespace {

bool rolls_dice(const Code& code, ExprId id) {
  const Expr& expr = code[id];
  return expr.op == Op::roll || (id > ExprId::one && (rolls_dice(code, expr.a) || rolls_dice(code, expr.b) ||
                                                      rolls_dice(code, expr.c)));
}

// Only `count` adds tests, since a truth is no number.
bool collect_tests(const World& world, ExprId sum, std::vector<ExprId>& tests) {
  const Expr& expr = world.code[sum];
  if (expr.op == Op::add) return collect_tests(world, expr.a, tests) && collect_tests(world, expr.b, tests);
  tests.push_back(sum);
  return (expr.op >= Op::equal && expr.op <= Op::negation) || (expr.op >= Op::field && expr.op <= Op::dark) ||
         (expr.op == Op::variable && world.variables[static_cast<VarId>(expr.value)].type == VarType::truth);
}

}  // namespace

std::optional<ExprId> as_all_or_any(Compilation& c, ExprId count, const std::function<ExprId(ExprId)>& test) {
  Builder& code = c.code;
  std::vector<ExprId> terms;
  if (!collect_tests(c.world, count, terms) || rolls_dice(c.world.code, count)) return std::nullopt;
  std::vector<ExprId> outcomes;
  for (int value = 0; value <= std::ssize(terms); ++value) outcomes.push_back(test(code.constant(value)));
  const auto only = [&](ExprId outcome, ExprId condition) {
    if (outcome > ExprId::one || std::ranges::count(outcomes, outcome) != 1) return std::optional<ExprId>{};
    return std::optional(outcome == ExprId::one ? condition : code.negation(condition));
  };
  if (const auto all = only(outcomes.back(), code.all(terms))) return all;
  return only(outcomes.front(), code.negation(code.any(terms)));
}

}  // namespace faden::compiler
