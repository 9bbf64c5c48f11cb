#include "import/twine/constants.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace faden::twine {
namespace {

// A text that keeps growing must stop being followed at some point.
constexpr std::size_t longest_joined_text = 2000;

std::optional<Constant> apply_to_integers(Op op, Integer a, Integer b) {
  const auto number = [](Integer value) -> std::optional<Constant> {
    if (std::abs(value) > largest_number) return std::nullopt;
    return value;
  };
  switch (op) {
    case Op::add: return number(a + b);
    case Op::subtract: return number(a - b);
    case Op::multiply: return number(a * b);
    case Op::divide: return b != 0 && a % b == 0 ? number(a / b) : std::nullopt;
    case Op::quotient: return a >= 0 && b > 0 ? number(a / b) : std::nullopt;
    case Op::remainder: return b != 0 ? number(a % b) : std::nullopt;
    case Op::minimum: return std::min(a, b);
    case Op::maximum: return std::max(a, b);
    case Op::equal:
    case Op::loosely_equal: return a == b;
    case Op::less: return a < b;
    case Op::at_most: return a <= b;
    case Op::greater: return a > b;
    case Op::at_least: return a >= b;
    default: return std::nullopt;
  }
}

bool is_nullish(const Constant& value) {
  return value == Constant{Nothing::unset} || value == Constant{Nothing::null};
}

}  // namespace

bool counts_as_true(const Constant& value, Dialect dialect) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth;
  if (dialect == Dialect::harlowe) return false;
  if (const auto* number = std::get_if<Integer>(&value)) return *number != 0;
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr && !text->empty();
}

std::string shown(const Constant& value) {
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* number = std::get_if<Integer>(&value)) return std::to_string(*number);
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (value == Constant{Nothing::not_a_number}) return "NaN";
  return value == Constant{Nothing::null} ? "null" : "undefined";
}

std::optional<Integer> as_operand(Op op, const Constant& value, Dialect dialect) {
  if (const auto* number = std::get_if<Integer>(&value)) return *number;
  if (dialect == Dialect::harlowe || op == Op::equal) return std::nullopt;
  if (const auto* truth = std::get_if<bool>(&value)) return *truth ? 1 : 0;
  if (value == Constant{Nothing::null} && op != Op::loosely_equal) return 0;
  const auto* text = std::get_if<std::string>(&value);
  if (text == nullptr || op == Op::add) return std::nullopt;
  const auto number = trim(*text).empty() ? 0 : parse_integer(trim(*text));
  return number && *number >= -largest_number && *number <= largest_number ? number : std::nullopt;
}

std::optional<Constant> apply_to_number(Op op, const Constant& other, Dialect dialect) {
  if (op == Op::equal) return false;
  if (dialect == Dialect::harlowe) return std::nullopt;
  if (const auto* text = std::get_if<std::string>(&other)) {
    const bool may_be_number = text->find_first_of("0123456789") != std::string::npos;
    if (op == Op::add || may_be_number) return std::nullopt;
  }
  return is_comparison(op) ? Constant{false} : Constant{Nothing::not_a_number};
}

std::optional<Constant> apply(Op op, const Constant& left, const Constant& right, Dialect dialect) {
  if (op == Op::equal) return left == right && left != Constant{Nothing::not_a_number};
  const int texts = std::holds_alternative<std::string>(left) + std::holds_alternative<std::string>(right);
  if (op == Op::add && texts >= (dialect == Dialect::harlowe ? 2 : 1)) {
    std::string joined = shown(left) + shown(right);
    return joined.size() <= longest_joined_text ? std::optional<Constant>(std::move(joined)) : std::nullopt;
  }
  if (op == Op::loosely_equal && texts == 2) return left == right;
  if (op == Op::loosely_equal && is_nullish(left)) return is_nullish(right);
  if (texts == 2) return std::nullopt;
  const auto a = as_operand(op, left, dialect);
  const auto b = as_operand(op, right, dialect);
  if (a && b) return apply_to_integers(op, *a, *b);
  return apply_to_number(op, a ? right : left, dialect);
}

Expr folded(Expr expr, Dialect dialect) {
  for (Expr& arg : expr.args) arg = folded(std::move(arg), dialect);
  if (expr.args.empty() || expr.args.front().op != Op::constant) return expr;
  const Constant& first = expr.args.front().value;
  const bool holds = counts_as_true(first, dialect);
  if (is_logical(expr.op) || expr.op == Op::choose) {
    if (dialect == Dialect::harlowe && !std::holds_alternative<bool>(first)) return expr;
    if (expr.op == Op::logical_not) return constant(!holds);
    if (expr.op == Op::choose) return std::move(expr.args[holds ? 1 : 2]);
    return std::move(expr.args[holds == (expr.op == Op::logical_and) ? 1 : 0]);
  }
  if (expr.op >= Op::add && expr.op <= Op::at_least && expr.args[1].op == Op::constant) {
    if (auto result = apply(expr.op, first, expr.args[1].value, dialect)) return constant(*std::move(result));
  }
  return expr;
}

}  // namespace faden::twine
