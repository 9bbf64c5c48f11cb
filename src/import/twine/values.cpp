#include "import/twine/values.hpp"

#include <algorithm>
#include <cmath>

#include "import/twine/operators.hpp"

namespace faden::twine {
namespace {

constexpr std::size_t max_other_values = 500;
constexpr std::size_t max_collections = 32;
constexpr double max_die_sides = 10'000;  // the compiler's limit

Values numbers(double low, double high) { return low <= high ? Values{low, high} : Values{}; }

Values truths(bool may_be_false, bool may_be_true) {
  Values result;
  if (may_be_false) result.others.insert(false);
  if (may_be_true) result.others.insert(true);
  return result;
}

Values quotient_of(const Values& a, const Values& b) {
  if (b.low <= 0) return any_value();
  const auto down = [](double x, double y) { return std::isinf(x) ? x : std::floor(x / y); };
  return numbers(std::min({down(a.low, b.low), down(a.low, b.high), a.low < 0 ? -1 : endless}),
                 std::max(down(a.high, b.low), down(a.high, b.high)));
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
    case Op::quotient: return quotient_of(a, b);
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

// The results for each way of taking one value from each argument.
Values for_each_choice(Op op, const std::vector<Values>& args) {
  std::vector<std::vector<Constant>> lists;
  std::size_t ways = 1;
  for (const Values& arg : args) {
    auto list = listed_values(arg);
    if (!list) return any_value();
    ways *= list->size();
    if (ways > 4 * max_other_values) return any_value();
    lists.push_back(*std::move(list));
  }
  Values result;
  for (std::size_t way = 0; way < ways && !result.unknown; ++way) {
    std::vector<Constant> chosen;
    std::size_t rest = way;
    for (const std::vector<Constant>& list : lists) {
      chosen.push_back(list[rest % list.size()]);
      rest /= list.size();
    }
    include_values(result,
                   known_or_any(is_operator(op) ? apply(op, chosen[0], chosen[1]) : call(op, chosen)));
  }
  return result;
}

Values combine_ranges(Op op, const Values& a, const Values& b) {
  const Values result = combine_numbers(for_numbers(op), a, b);
  return result.unknown ? for_each_choice(op, {numbers(a.low, a.high), numbers(b.low, b.high)}) : result;
}

Values combine_mixed(Op op, const Values& values, const Constant& other, bool range_is_left) {
  const Values range = numbers(values.low, values.high);
  if (const auto whole = as_operand(op, other))
    return range_is_left ? combine_ranges(op, range, just(*whole)) : combine_ranges(op, just(*whole), range);
  if (const auto result = apply_to_number(op, other)) return just(*result);
  return for_each_choice(op,
                         range_is_left ? std::vector{range, just(other)} : std::vector{just(other), range});
}

Values combine(Op op, const Values& a, const Values& b) {
  if (a.unknown || b.unknown || a.others.size() * b.others.size() > 4 * max_other_values) return any_value();
  Values result = a.has_numbers() && b.has_numbers() ? combine_ranges(op, a, b) : Values{};
  for (const Constant& left : a.others) {
    if (b.has_numbers()) include_values(result, combine_mixed(op, b, left, false));
    for (const Constant& right : b.others) include_values(result, known_or_any(apply(op, left, right)));
  }
  if (!a.has_numbers()) return result;
  for (const Constant& right : b.others) include_values(result, combine_mixed(op, a, right, true));
  return result;
}

Values evaluate_function(Op op, std::vector<Values> args) {
  Values result;
  Values& first = args.front();
  if (first.has_numbers() && (op == Op::kind || keeps_whole_numbers(op))) {
    result = op == Op::kind ? just("number") : numbers(first.low, first.high);
    first = {.others = std::move(first.others)};
  }
  include_values(result, for_each_choice(op, args));
  return result;
}

Values evaluate_logical(Op op, const std::vector<Values>& args) {
  if (op == Op::logical_not) return truths(may_be(args[0], true), may_be(args[0], false));
  const bool goes_on_if = op == Op::logical_and;
  Values result = where_truth_is(args[0], !goes_on_if);
  if (may_be(args[0], goes_on_if)) include_values(result, args[1]);
  return result;
}

Values evaluate_random(const Values& first, const Values& last) {
  const bool is_fixed =
      first.only_numbers() && last.only_numbers() && first.low == first.high && last.low == last.high;
  if (!is_fixed || std::abs(last.low - first.low) >= max_die_sides) return any_value();
  return numbers(std::min(first.low, last.low), std::max(first.low, last.low));
}

Values evaluate_operation(Op op, std::vector<Values> args) {
  if (args.empty() || std::ranges::any_of(args, &Values::unknown)) return any_value();
  if (is_logical(op)) return evaluate_logical(op, args);
  if (op == Op::random) return evaluate_random(args[0], args[1]);
  if (is_operator(op)) return combine(op, args[0], args[1]);
  if (is_function(op)) return evaluate_function(op, std::move(args));
  Values result;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (op == Op::either || (i > 0 && may_be(args[0], i == 1))) include_values(result, args[i]);
  }
  return result;
}

}  // namespace

Values any_value() { return {.unknown = true}; }

Values just(const Constant& value) {
  if (value == Constant{Nothing::failure}) return {};
  const auto* number = std::get_if<Integer>(&value);
  return number != nullptr ? numbers(static_cast<double>(*number), static_cast<double>(*number))
                           : Values{.others = {value}};
}

void include_values(Values& values, const Values& more) {
  values.low = std::min(values.low, more.low);
  values.high = std::max(values.high, more.high);
  values.others.insert(more.others.begin(), more.others.end());
  // Collections sort last, and cost more.
  const bool has_collection =
      !values.others.empty() && std::holds_alternative<Collection>(*values.others.rbegin());
  if (values.unknown || more.unknown ||
      values.others.size() > (has_collection ? max_collections : max_other_values))
    values = any_value();
}

bool may_be(const Values& values, bool truth) { return !where_truth_is(values, truth).empty(); }

Values where_truth_is(const Values& values, bool truth) {
  if (values.unknown) return values;
  Values result;
  if (truth) {
    result = numbers(values.low + (values.low == 0 ? 1 : 0), values.high - (values.high == 0 ? 1 : 0));
  } else if (values.low <= 0 && values.high >= 0) {
    result = numbers(0, 0);
  }
  for (const Constant& value : values.others) {
    if (counts_as_true(value) == truth) result.others.insert(value);
  }
  return result;
}

Values where_compared(const Values& values, Op op, const Values& other, bool truth) {
  const auto fits = [&](const Values& part) { return may_be(combine(op, part, other), truth); };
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

Values evaluate(const Expr& expr, const Lookup& lookup) {
  if (expr.op == Op::constant) return just(expr.value);
  std::vector<Values> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg, lookup));
  if (expr.op == Op::unknown) return any_value();
  Values result = expr.op == Op::variable ? lookup(expr.name) : evaluate_operation(expr.op, std::move(args));
  if (result.has_numbers()) {
    const bool is_first = expr.low > expr.high;
    expr.low = is_first ? result.low : std::min(expr.low, result.low);
    expr.high = is_first ? result.high : std::max(expr.high, result.high);
  }
  return result;
}

std::optional<std::vector<Constant>> listed_values(const Values& values) {
  if (values.unknown) return std::nullopt;
  std::vector<Constant> all(values.others.begin(), values.others.end());
  if (!values.has_numbers()) return all;
  const bool is_short =
      values.high - values.low < max_listed_numbers && std::abs(values.low) < largest_number;
  if (!is_short) return std::nullopt;
  for (auto whole = static_cast<Integer>(values.low); whole <= static_cast<Integer>(values.high); ++whole)
    all.emplace_back(whole);
  return all;
}

bool is_unknown_condition(const Expr& condition, const Lookup& lookup) {
  if (!is_logical(condition.op)) return evaluate(condition, lookup).unknown;
  return std::ranges::any_of(condition.args,
                             [&](const Expr& part) { return is_unknown_condition(part, lookup); });
}

}  // namespace faden::twine
