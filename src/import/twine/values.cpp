#include "import/twine/values.hpp"

#include <algorithm>
#include <cmath>

#include "import/twine/constants.hpp"

namespace faden::twine {
namespace {

constexpr std::size_t max_other_values = 500;
constexpr double max_die_sides = 10'000;  // the compiler's limit

Values numbers(double low, double high) { return low <= high ? Values{low, high} : Values{}; }

Values truths(bool may_be_false, bool may_be_true) {
  Values result;
  if (may_be_false) result.others.insert(false);
  if (may_be_true) result.others.insert(true);
  return result;
}

bool only_truths(const Values& values) {
  const auto is_truth = [](const Constant& value) { return std::holds_alternative<bool>(value); };
  return !values.has_numbers() && std::ranges::all_of(values.others, is_truth);
}

Values combine_numbers(Op op, const Values& a, const Values& b) {
  const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
  switch (op) {
    case Op::add: return numbers(a.low + b.low, a.high + b.high);
    case Op::subtract: return numbers(a.low - b.high, a.high - b.low);
    case Op::multiply: {
      const auto [low, high] = std::minmax(
          {times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
      return numbers(low, high);
    }
    case Op::quotient:
      return a.low >= 0 && b.low > 0 ? numbers(std::floor(a.low / b.high), std::floor(a.high / b.low))
                                     : any_value();
    case Op::remainder:
      return b.low > 0 ? numbers(std::clamp(a.low, 1 - b.high, 0.0), std::clamp(a.high, 0.0, b.high - 1))
                       : any_value();
    case Op::minimum: return numbers(std::min(a.low, b.low), std::min(a.high, b.high));
    case Op::maximum: return numbers(std::max(a.low, b.low), std::max(a.high, b.high));
    case Op::equal:
    case Op::loosely_equal:
      return truths(a.low != b.high || a.high != b.low, a.low <= b.high && b.low <= a.high);
    case Op::less: return truths(a.high >= b.low, a.low < b.high);
    case Op::at_most: return truths(a.high > b.low, a.low <= b.high);
    case Op::greater:
    case Op::at_least:
      return combine_numbers(mirrored(op), b, a);  // NOLINT(readability-suspicious-call-argument): mirrored
    default: return any_value();
  }
}

Values known_or_any(const std::optional<Constant>& value) { return value ? just(*value) : any_value(); }

Values combine_mixed(Op op, const Values& range, const Constant& other, bool range_is_left, Dialect dialect) {
  if (const auto number = as_operand(op, other, dialect)) {
    return range_is_left ? combine_numbers(op, range, just(*number))
                         : combine_numbers(op, just(*number), range);
  }
  if (const auto result = apply_to_number(op, other, dialect)) return just(*result);
  if (range.high - range.low >= static_cast<double>(max_listed_numbers)) return any_value();
  Values result;
  for (auto number = static_cast<Integer>(range.low); number <= static_cast<Integer>(range.high); ++number) {
    include_values(result, known_or_any(range_is_left ? apply(op, number, other, dialect)
                                                      : apply(op, other, number, dialect)));
  }
  return result;
}

Values combine(Op op, const Values& a, const Values& b, Dialect dialect) {
  if (a.unknown || b.unknown || a.others.size() * b.others.size() > 4 * max_other_values) return any_value();
  Values result = a.has_numbers() && b.has_numbers() ? combine_numbers(op, a, b) : Values{};
  for (const Constant& left : a.others) {
    if (b.has_numbers()) include_values(result, combine_mixed(op, b, left, false, dialect));
    for (const Constant& right : b.others)
      include_values(result, known_or_any(apply(op, left, right, dialect)));
  }
  if (!a.has_numbers()) return result;
  for (const Constant& right : b.others) include_values(result, combine_mixed(op, a, right, true, dialect));
  return result;
}

Values evaluate_logical(Op op, const std::vector<Values>& args, Dialect dialect) {
  if (dialect == Dialect::harlowe && !std::ranges::all_of(args, only_truths)) return any_value();
  if (op == Op::logical_not) return truths(may_be(args[0], true, dialect), may_be(args[0], false, dialect));
  const bool goes_on_if = op == Op::logical_and;
  Values result = where_truth_is(args[0], !goes_on_if, dialect);
  if (may_be(args[0], goes_on_if, dialect)) include_values(result, args[1]);
  return result;
}

Values evaluate_random(const Values& first, const Values& last) {
  const bool is_fixed =
      first.only_numbers() && last.only_numbers() && first.low == first.high && last.low == last.high;
  if (!is_fixed || std::abs(last.low - first.low) >= max_die_sides) return any_value();
  return numbers(std::min(first.low, last.low), std::max(first.low, last.low));
}

}  // namespace

Values any_value() { return {.unknown = true}; }

Values just(const Constant& value) {
  const auto* number = std::get_if<Integer>(&value);
  return number != nullptr ? numbers(static_cast<double>(*number), static_cast<double>(*number))
                           : Values{.others = {value}};
}

void include_values(Values& values, const Values& more) {
  values.low = std::min(values.low, more.low);
  values.high = std::max(values.high, more.high);
  values.others.insert(more.others.begin(), more.others.end());
  if (values.unknown || more.unknown || values.others.size() > max_other_values) values = any_value();
}

bool may_be(const Values& values, bool truth, Dialect dialect) {
  return !where_truth_is(values, truth, dialect).empty();
}

Values where_truth_is(const Values& values, bool truth, Dialect dialect) {
  if (values.unknown) return values;
  Values result;
  if (dialect == Dialect::sugarcube) {
    result = where_compared(numbers(values.low, values.high), Op::equal, just(Integer{0}), !truth, dialect);
  } else if (!truth) {
    result = numbers(values.low, values.high);
  }
  for (const Constant& value : values.others) {
    if (counts_as_true(value, dialect) == truth) result.others.insert(value);
  }
  return result;
}

Values where_compared(const Values& values, Op op, const Values& other, bool truth, Dialect dialect) {
  const auto fits = [&](const Values& part) {
    return may_be(combine(op, part, other, dialect), truth, Dialect::harlowe);
  };
  Values result = numbers(values.low, values.high);
  if (!result.has_numbers() || !fits(result)) {
    result = {};
  } else if (other.only_numbers()) {
    const bool is_equality = op == Op::equal || op == Op::loosely_equal;
    const bool is_below = (op == Op::less || op == Op::at_most) == truth;
    const double gap = !is_equality && (op == Op::less || op == Op::greater) == truth ? 1 : 0;
    if (is_equality ? truth : is_below) result.high = std::min(result.high, other.high - gap);
    if (is_equality ? truth : !is_below) result.low = std::max(result.low, other.low + gap);
    if (is_equality && !truth && other.low == other.high) {
      result = numbers(result.low + (result.low == other.low ? 1 : 0),
                       result.high - (result.high == other.low ? 1 : 0));
    }
  }
  for (const Constant& value : values.others) {
    if (fits(just(value))) result.others.insert(value);
  }
  return result;
}

Op mirrored(Op op) {
  switch (op) {
    case Op::less: return Op::greater;
    case Op::at_most: return Op::at_least;
    case Op::greater: return Op::less;
    case Op::at_least: return Op::at_most;
    default: return op;
  }
}

Values evaluate(const Expr& expr, const Lookup& lookup, Dialect dialect) {
  if (expr.op == Op::constant) return just(expr.value);
  if (expr.op == Op::variable) return lookup(expr.name);
  std::vector<Values> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg, lookup, dialect));
  if (args.empty() || std::ranges::any_of(args, [](const Values& arg) { return arg.unknown; }))
    return any_value();
  if (is_logical(expr.op)) return evaluate_logical(expr.op, args, dialect);
  if (expr.op == Op::random) return evaluate_random(args[0], args[1]);
  if (expr.op != Op::either && expr.op != Op::choose) return combine(expr.op, args[0], args[1], dialect);
  Values result;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (expr.op == Op::either || (i > 0 && may_be(args[0], i == 1, dialect))) include_values(result, args[i]);
  }
  return result;
}

Outcomes examine_condition(const Expr& condition, const Lookup& lookup, Dialect dialect) {
  if (!is_logical(condition.op)) {
    const Values values = evaluate(condition, lookup, dialect);
    return {values.unknown, dialect == Dialect::harlowe && !only_truths(values)};
  }
  Outcomes all;
  for (const Expr& part : condition.args) {
    const Outcomes outcomes = examine_condition(part, lookup, dialect);
    // Beside a comparison, Harlowe takes such a value for a short form of another.
    const bool may_be_short_form =
        outcomes.may_be_error && !is_logical(part.op) && condition.args.size() > 1 &&
        holds_any(condition, {Op::equal, Op::less, Op::at_most, Op::greater, Op::at_least});
    all = {all.unknown || outcomes.unknown || may_be_short_form, all.may_be_error || outcomes.may_be_error};
  }
  return all;
}

}  // namespace faden::twine
