#include "import/twine/code.hpp"

#include <fmt/core.h>

#include <cmath>

namespace faden::twine {
namespace {

std::string as_operand_of(Rank rank, const Code& code) {
  return code.rank < rank ? "(" + code.text + ")" : code.text;
}

Code comparison_code(const Code& left, std::string_view sign, std::string_view opposite, const Code& right) {
  return {fmt::format("{} {} {}", left.text, sign, right.text), Rank::comparison,
          fmt::format("{} {} {}", left.text, opposite, right.text)};
}

Code arithmetic_code(const Code& left, std::string_view sign, const Code& right, Rank rank, double size) {
  const Rank tighter = rank == Rank::sum ? Rank::product : Rank::atom;
  return {.text = fmt::format("{} {} {}", as_operand_of(rank, left), sign, as_operand_of(tighter, right)),
          .rank = rank,
          .size = size};
}

}  // namespace

Code truth_code(bool holds) { return {holds ? "true" : "false"}; }

Code number_code(Integer number) {
  return {.text = std::to_string(number), .size = std::abs(static_cast<double>(number))};
}

Code negated(const Code& code) {
  if (code.is_true() || code.is_false()) return truth_code(code.is_false());
  if (!code.opposite.empty()) return {code.opposite, code.opposite_rank, code.text, code.rank};
  return {"not " + as_operand_of(Rank::negation, code), Rank::negation, code.text, code.rank};
}

Code both(const Code& left, const Code& right) {
  if (left.is_true() || right.is_false() || left.text == right.text) return right;
  if (right.is_true() || left.is_false()) return left;
  return {as_operand_of(Rank::conjunction, left) + " and " + as_operand_of(Rank::conjunction, right),
          Rank::conjunction};
}

Code one_of(const Code& left, const Code& right) {
  if (left.is_false() || right.is_true() || left.text == right.text) return right;
  if (right.is_false() || left.is_true()) return left;
  if (negated(left).text == right.text) return truth_code(true);
  return {left.text + " or " + right.text, Rank::disjunction};
}

Code operation_code(Op op, const Code& left, const Code& right) {
  switch (op) {
    case Op::add: return arithmetic_code(left, "+", right, Rank::sum, left.size + right.size);
    case Op::subtract: return arithmetic_code(left, "-", right, Rank::sum, left.size + right.size);
    case Op::multiply:
      return arithmetic_code(left, "*", right, Rank::product,
                             std::max(left.size, 1.0) * std::max(right.size, 1.0));
    case Op::quotient:
      return arithmetic_code(left, "/", right, Rank::product, std::max(left.size, right.size));
    case Op::remainder:
      return arithmetic_code(left, "%", right, Rank::product, std::max(left.size, right.size));
    case Op::minimum:
    case Op::maximum:
      return {.text = fmt::format("{}({}, {})", op == Op::minimum ? "min" : "max", left.text, right.text),
              .size = std::max(left.size, right.size)};
    case Op::less: return comparison_code(left, "<", ">=", right);
    case Op::at_most: return comparison_code(left, "<=", ">", right);
    case Op::greater: return comparison_code(left, ">", "<=", right);
    case Op::at_least: return comparison_code(left, ">=", "<", right);
    default: return comparison_code(left, "=", "!=", right);
  }
}

}  // namespace faden::twine
