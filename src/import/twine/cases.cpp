#include "import/twine/cases.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

// These keep a line well within the compiler's limits.
constexpr std::size_t max_cases = 800;
constexpr std::size_t longest_code = 4000;
constexpr double largest_intermediate = 4e18;

Cases truth_cases(const Code& holds) { return {{holds, true}, {negated(holds), false}}; }

// Adds the cases for when `when` holds. Those with the same constant become one.
bool add_cases(Cases& all, const Code& when, const Cases& more) {
  for (Case each : more) {
    each.when = both(when, each.when);
    if (each.when.is_false()) continue;
    auto same = std::ranges::find_if(
        all, [&](const Case& other) { return other.constant && other.constant == each.constant; });
    if (same != all.end()) {
      same->when = one_of(same->when, each.when);
    } else {
      same = all.insert(all.end(), std::move(each));
    }
    // A long condition for false does no harm, as the one for true is used.
    const bool is_long = same->when.text.size() > (same->constant == Constant{false} ? 20 : 1) * longest_code;
    if (is_long || same->number.text.size() > longest_code || same->number.size > largest_intermediate)
      return false;
  }
  return all.size() <= max_cases;
}

// Of two truth values, the simpler condition serves for both.
Cases simplified(Cases cases) {
  if (cases.size() == 1) cases.front().when = {};
  if (cases.size() != 2) return cases;
  const int shorter = cases[0].when.text.size() <= cases[1].when.text.size() ? 0 : 1;
  cases[1 - shorter].when = negated(cases[shorter].when);
  return cases;
}

Code truth_of(const Cases& cases) {
  Code result = CaseMaker::where(cases, counts_as_true);
  for (const Case& each : cases) {
    if (each.constant) continue;
    result = one_of(result, both(each.when, negated(operation_code(Op::equal, each.number, number_code(0)))));
  }
  return result;
}

// `follow_values` has marked the node if an operand can be one that gives no result, so such cases are
// dropped.
Cases result_case(const std::optional<Constant>& value) {
  return value && value != Constant{Nothing::failure} ? Cases{{{}, value}} : Cases{};
}

// A case for each value of a number.
std::optional<Cases> one_by_one(const Case& each) {
  if (each.constant) return Cases{{{}, each.constant}};
  if (each.high - each.low >= 4 * max_listed_numbers || std::abs(each.low) > largest_number)
    return std::nullopt;
  Cases all;
  for (auto whole = static_cast<Integer>(each.low); whole <= static_cast<Integer>(each.high); ++whole)
    all.push_back({operation_code(Op::equal, each.number, number_code(whole)), whole});
  if (all.size() == 1) all.front().when = {};
  return all;
}

// Calls `visit` for each way of taking one case from each list, with the condition for that.
bool each_choice(const std::vector<Cases>& lists,
                 const std::function<bool(const Code&, const Cases&)>& visit) {
  std::size_t ways = 1;
  for (const Cases& list : lists) {
    ways *= list.size();
    if (ways > 4 * max_cases) return false;
  }
  for (std::size_t way = 0; way < ways; ++way) {
    Code holds;
    Cases chosen;
    std::size_t rest = ways;
    for (const Cases& list : lists) {
      rest /= list.size();
      chosen.push_back(list[way / rest % list.size()]);
      holds = both(holds, chosen.back().when);
    }
    if (!visit(holds, chosen)) return false;
  }
  return true;
}

std::optional<Cases> listed(Op op, const Cases& operands) {
  std::vector<Cases> lists;
  for (const Case& operand : operands) {
    auto list = one_by_one(operand);
    if (!list) return std::nullopt;
    lists.push_back(*std::move(list));
  }
  Cases all;
  const bool fits = each_choice(lists, [&](const Code& holds, const Cases& chosen) {
    std::vector<Constant> args;
    for (const Case& each : chosen) args.push_back(*each.constant);
    return add_cases(all, holds, result_case(is_operator(op) ? apply(op, args[0], args[1]) : call(op, args)));
  });
  return fits ? std::optional(std::move(all)) : std::nullopt;
}

// faden's division rounds toward zero.
Code rounded_down(const Code& a, const Code& b) {
  const Code rest =
      operation_code(Op::remainder, operation_code(Op::add, operation_code(Op::remainder, a, b), b), b);
  return operation_code(Op::quotient, operation_code(Op::subtract, a, rest), b);
}

std::optional<Cases> operated(Op op, const Cases& operands) {
  const Case& first = operands.front();
  if (!first.constant && op == Op::kind) return result_case("number");
  if (!first.constant && keeps_whole_numbers(op)) return Cases{{{}, std::nullopt, first.number}};
  if (!is_operator(op) || op == Op::divide || (first.constant && operands[1].constant))
    return listed(op, operands);
  std::vector<Code> codes;
  std::vector<double> lows;
  for (const Case& side : operands) {
    const auto whole = side.constant ? as_operand(op, *side.constant) : std::nullopt;
    if (side.constant && !whole) {
      const auto result = apply_to_number(op, *side.constant);
      return result ? result_case(result) : listed(op, operands);
    }
    codes.push_back(whole ? number_code(*whole) : side.number);
    lows.push_back(whole ? static_cast<double>(*whole) : side.low);
  }
  if ((op == Op::quotient || op == Op::remainder) && lows[1] <= 0) return listed(op, operands);
  if (op == Op::subtract && operands[1].constant && lows[1] < 0)
    return Cases{
        {{}, std::nullopt, operation_code(Op::add, codes[0], number_code(static_cast<Integer>(-lows[1])))}};
  const Code result = op == Op::quotient && lows[0] < 0 ? rounded_down(codes[0], codes[1])
                                                        : operation_code(for_numbers(op), codes[0], codes[1]);
  return is_comparison(op) ? truth_cases(result) : Cases{{{}, std::nullopt, result}};
}

std::optional<Cases> combined(Op op, const std::vector<Cases>& operands) {
  Cases all;
  const bool fits = each_choice(operands, [&](const Code& holds, const Cases& chosen) {
    const auto result = operated(op, chosen);
    return result && add_cases(all, holds, *result);
  });
  if (!fits) return std::nullopt;
  return all.empty() ? Cases{{{}, Nothing::unset}} : simplified(std::move(all));
}

}  // namespace

Code CaseMaker::where(const Cases& cases, const std::function<bool(const Constant&)>& fits) {
  Code yes = truth_code(false);
  Code no = truth_code(false);
  for (const Case& each : cases) {
    Code& side = each.constant && fits(*each.constant) ? yes : no;
    side = one_of(side, each.when);
  }
  if (yes.is_false() || no.is_false()) return truth_code(no.is_false());
  return yes.text.size() <= 2 * no.text.size() ? yes : negated(no);
}

Cases CaseMaker::cases_of(const Variable& variable) const {
  const Code name{
      .text = variable.name,
      .size = static_cast<double>(std::max(-variable.low, variable.high) + std::ssize(variable.values))};
  if (variable.form == Form::none) return {{{}, variable.first}};
  if (variable.form == Form::truth) return {{name, true}, {negated(name), variable.values.front()}};
  if (variable.form == Form::visited) {
    const Code visited{"visited " + variable.name, Rank::comparison};
    return {{visited, Integer{1}}, {negated(visited), Integer{0}}};
  }
  Cases all;
  for (const Constant& value : variable.values)
    all.push_back({operation_code(Op::equal, name, {*encoded(variable, value)}), value});
  const bool is_in_full = is_for_prose_ && !variable.count_name.empty();
  if (variable.form == Form::number)
    all.push_back({operation_code(Op::at_least, name, number_code(variable.low)), std::nullopt,
                   is_in_full ? Code{.text = variable.count_name, .size = ample} : name});
  if (all.size() == 1) all.front().when = {};
  return all;
}

std::optional<Code> CaseMaker::roll(Integer sides) {
  if (sides == 1) return number_code(1);
  const auto name = name_roll_();
  if (!name) return std::nullopt;
  rolls_.push_back({*name, "1d" + std::to_string(sides)});
  return Code{.text = *name, .size = static_cast<double>(sides)};
}

// For the operators that give one of their operands.
std::optional<Cases> CaseMaker::picked(const Expr& expr) {
  std::vector<Cases> parts;
  for (const Expr& arg : expr.args) {
    auto part = cases(arg);
    if (!part) return std::nullopt;
    parts.push_back(*std::move(part));
  }
  const auto selector = expr.op == Op::either ? roll(std::ssize(parts)) : truth_of(parts.front());
  if (!selector) return std::nullopt;
  if (is_logical(expr.op)) {
    const bool stops_at = expr.op == Op::logical_or;
    std::erase_if(parts.front(), [&](const Case& each) {
      return each.constant && counts_as_true(*each.constant) != stops_at;
    });
  }
  Cases all;
  for (Integer i = expr.op == Op::choose ? 1 : 0; i < std::ssize(parts); ++i) {
    const bool is_if_true = expr.op == Op::logical_or ? i == 0 : i == 1;
    Code when = is_if_true ? *selector : negated(*selector);
    if (expr.op == Op::either)
      when = parts.size() == 1 ? Code{} : operation_code(Op::equal, *selector, number_code(i + 1));
    if (!add_cases(all, when, parts[i])) return std::nullopt;
  }
  return simplified(std::move(all));
}

std::optional<Cases> CaseMaker::rolled(const Expr& expr) {
  std::vector<Integer> ends;
  for (const Expr& end : expr.args) {
    const auto* given = literal<Integer>(end);
    if (given == nullptr && end.low != end.high) return std::nullopt;
    ends.push_back(given != nullptr ? *given : static_cast<Integer>(end.low));
  }
  const auto die = roll(std::abs(ends[1] - ends[0]) + 1);
  if (!die) return std::nullopt;
  const Integer offset = std::min(ends[0], ends[1]) - 1;
  if (offset == 0) return Cases{{{}, std::nullopt, *die}};
  return Cases{{{},
                std::nullopt,
                operation_code(offset > 0 ? Op::add : Op::subtract, *die, number_code(std::abs(offset)))}};
}

std::optional<Cases> CaseMaker::cases(const Expr& expr) {
  if (expr.op == Op::constant) return Cases{{{}, expr.value}};
  if (expr.op == Op::unknown) return std::nullopt;
  std::optional<Cases> all;
  if (expr.op == Op::variable) {
    all = cases_of(variables_.at(expr.name));
  } else if (expr.op == Op::logical_not) {
    if (const auto is_true = condition(expr)) all = truth_cases(*is_true);
  } else if (expr.op == Op::random) {
    all = rolled(expr);
  } else if (expr.op == Op::either || expr.op == Op::choose || is_logical(expr.op)) {
    all = picked(expr);
  } else {
    std::vector<Cases> operands;
    for (const Expr& arg : expr.args) {
      auto part = cases(arg);
      if (!part) return std::nullopt;
      operands.push_back(*std::move(part));
    }
    all = combined(expr.op, operands);
  }
  if (!all) return std::nullopt;
  for (Case& each : *all) std::tie(each.low, each.high) = std::pair(expr.low, expr.high);
  return all;
}

std::optional<Code> CaseMaker::condition(const Expr& expr) {
  if (!is_logical(expr.op)) {
    const auto all = cases(expr);
    return all ? std::optional(truth_of(*all)) : std::nullopt;
  }
  const auto first = condition(expr.args[0]);
  if (!first || expr.op == Op::logical_not) return first ? std::optional(negated(*first)) : std::nullopt;
  const auto second = condition(expr.args[1]);
  if (!second || first->text.size() + second->text.size() > longest_code) return std::nullopt;
  return expr.op == Op::logical_and ? both(*first, *second) : one_of(*first, *second);
}

}  // namespace faden::twine
