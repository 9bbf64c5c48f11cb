#include "import/twine/cases.hpp"

#include <algorithm>

#include "import/twine/constants.hpp"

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

Code CaseMaker::truth_of(const Cases& cases) const {
  Code result = where(cases, [&](const Constant& value) { return counts_as_true(value, dialect_); });
  for (const Case& each : cases) {
    if (each.constant || dialect_ == Dialect::harlowe) continue;
    result = one_of(result, both(each.when, negated(operation_code(Op::equal, each.number, number_code(0)))));
  }
  return result;
}

Cases CaseMaker::cases_of(const Variable& variable) {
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
  if (variable.form == Form::number)
    all.push_back({operation_code(Op::at_least, name, number_code(variable.low)), std::nullopt, name,
                   std::pair(variable.low, variable.high)});
  if (all.size() == 1) all.front().when = {};
  return all;
}

std::optional<Cases> CaseMaker::combined(Op op, const Case& left, const Case& right) const {
  const auto only = [](const std::optional<Constant>& value) {
    return value ? std::optional(Cases{{{}, value}}) : std::nullopt;
  };
  if (left.constant && right.constant) return only(apply(op, *left.constant, *right.constant, dialect_));
  std::vector<Code> numbers;
  for (const Case* side : {&left, &right}) {
    const auto number = side->constant ? as_operand(op, *side->constant, dialect_) : std::nullopt;
    if (side->constant && !number) {
      const auto result = apply_to_number(op, *side->constant, dialect_);
      return result ? only(result) : listed(op, left, right);
    }
    numbers.push_back(number ? number_code(*number) : side->number);
  }
  if (op == Op::divide) return std::nullopt;
  const Code result = operation_code(op, numbers[0], numbers[1]);
  return is_comparison(op) ? truth_cases(result) : Cases{{{}, std::nullopt, result}};
}

// A number that is joined to a text gives a case for each of its values.
std::optional<Cases> CaseMaker::listed(Op op, const Case& left, const Case& right) const {
  const Case& side = left.constant ? right : left;
  if (!side.range || side.range->second - side.range->first >= max_listed_numbers) return std::nullopt;
  Cases all;
  for (Integer number = side.range->first; number <= side.range->second; ++number) {
    const auto result = apply(op, left.constant.value_or(number), right.constant.value_or(number), dialect_);
    if (!result) return std::nullopt;
    all.push_back({operation_code(Op::equal, side.number, number_code(number)), result});
  }
  return all;
}

std::optional<Cases> CaseMaker::combined(Op op, const Cases& left, const Cases& right) const {
  if (left.size() * right.size() > 4 * max_cases) return std::nullopt;
  Cases all;
  for (const Case& a : left) {
    for (const Case& b : right) {
      // Harlowe's mismatched types cannot meet here, or `follow_values` would have marked the node.
      const auto result = combined(op, a, b);
      const auto is_other = [&](const Case& each) {
        return each.constant && !as_operand(op, *each.constant, dialect_);
      };
      if (!result && (dialect_ == Dialect::sugarcube || !(is_other(a) || is_other(b)))) return std::nullopt;
      if (result && !add_cases(all, both(a.when, b.when), *result)) return std::nullopt;
    }
  }
  return all.empty() ? std::nullopt : std::optional(simplified(std::move(all)));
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
      return each.constant && counts_as_true(*each.constant, dialect_) != stops_at;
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

std::optional<Cases> CaseMaker::cases(const Expr& expr) {
  if (expr.op == Op::constant) return Cases{{{}, expr.value}};
  if (expr.op == Op::variable) return cases_of(variables_.at(expr.name));
  if (expr.args.empty()) return std::nullopt;
  if (expr.op == Op::logical_not || (is_logical(expr.op) && dialect_ == Dialect::harlowe)) {
    const auto is_true = condition(expr);
    return is_true ? std::optional(truth_cases(*is_true)) : std::nullopt;
  }
  if (expr.op == Op::either || expr.op == Op::choose || is_logical(expr.op)) return picked(expr);
  const auto left = cases(expr.args[0]);
  const auto right = cases(expr.args[1]);
  if (!left || !right) return std::nullopt;
  if (expr.op != Op::random) return combined(expr.op, *left, *right);

  const auto* first = literal<Integer>(expr.args[0]);
  const auto* last = literal<Integer>(expr.args[1]);
  const auto die = first != nullptr && last != nullptr ? roll(std::abs(*last - *first) + 1) : std::nullopt;
  if (!die) return std::nullopt;
  const Integer offset = std::min(*first, *last) - 1;
  return Cases{
      {{},
       std::nullopt,
       offset == 0 ? *die
                   : operation_code(offset > 0 ? Op::add : Op::subtract, *die, number_code(std::abs(offset))),
       std::minmax({*first, *last})}};
}

std::optional<Code> CaseMaker::holds(const Expr& expr, Code& is_valid) {
  if (!is_logical(expr.op)) {
    const auto all = cases(expr);
    if (!all) return std::nullopt;
    is_valid = both(is_valid,
                    where(*all, [](const Constant& value) { return std::holds_alternative<bool>(value); }));
    return truth_of(*all);
  }
  const auto first = holds(expr.args[0], is_valid);
  if (!first || expr.op == Op::logical_not) return first ? std::optional(negated(*first)) : std::nullopt;
  const auto second = holds(expr.args[1], is_valid);
  if (!second) return std::nullopt;
  return expr.op == Op::logical_and ? both(*first, *second) : one_of(*first, *second);
}

std::optional<Code> CaseMaker::condition(const Expr& expr) {
  Code is_valid;
  const auto result = holds(expr, is_valid);
  if (!result || result->text.size() > longest_code) return std::nullopt;
  const bool may_fail = dialect_ == Dialect::harlowe && is_logical(expr.op) &&
                        holds_any(expr, {Op::logical_not, Op::logical_or});
  return may_fail ? both(is_valid, *result) : *result;
}

}  // namespace faden::twine
