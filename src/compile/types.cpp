#include "compile/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"

namespace faden::compiler {
namespace {

std::string_view description_of(Type type) {
  constexpr std::array<std::string_view, 7> texts{"",        "a number", "a truth value", "a list's value",
                                                  "a place", "an item",  "a text"};
  return texts[number(type)];
}

// The range of a result, or nothing if it could overflow.
std::optional<std::pair<Number, Number>> range_of(Op op, const Typed& a, const Typed& b) {
  if (op == Op::divide || op == Op::remainder) {
    Number most = std::max(-a.low, a.high);
    if (op == Op::remainder) most = std::min(most, std::max({-b.low, b.high, Number{1}}) - 1);
    if (op == Op::divide && b.low > 0)
      return std::pair(std::min(a.low / b.low, Number{0}), std::max(a.high / b.low, Number{0}));
    return std::pair(a.low >= 0 && b.low >= 0 ? 0 : -most, most);
  }
  std::vector<Number> corners;
  for (const Number x : {a.low, a.high}) {
    for (const Number y : {b.low, b.high}) {
      Number result = 0;
      const bool overflows = (op == Op::add && __builtin_add_overflow(x, y, &result)) ||
                             (op == Op::subtract && __builtin_sub_overflow(x, y, &result)) ||
                             (op == Op::multiply && __builtin_mul_overflow(x, y, &result));
      // The lowest number has no opposite, so it counts as too large.
      if (overflows || result == std::numeric_limits<Number>::min()) return std::nullopt;
      corners.push_back(arithmetic(op, x, y));
    }
  }
  return std::pair(std::ranges::min(corners), std::ranges::max(corners));
}

}  // namespace

Type type_of(VarType type) {
  switch (type) {
    case VarType::truth: return Type::truth;
    case VarType::list: return Type::list;
    case VarType::place: return Type::place;
    default: return Type::number;
  }
}

const std::vector<std::string>& values_of(const Compilation& c, const Typed& list) {
  return c.world.variables[VarId{list.variable}].values;
}

void require_type(Compilation& c, Tokens& tokens, SourcePos pos, const Typed& value, const Typed& model) {
  if (value.type == Type::unknown || model.type == Type::unknown) return;
  if (value.type == Type::text || model.type == Type::text) {
    tokens.fail(pos, "a text variable can only be printed", "test an 'answer' instead");
  } else if (value.type != model.type) {
    const bool wants_test = model.type == Type::truth;
    tokens.fail(
        pos,
        fmt::format("this is {}, but {} is needed", description_of(value.type), description_of(model.type)),
        wants_test ? "write a test, such as 'gold > 0', 'has lamp' or 'player in hall'" : "");
  } else if (value.type == Type::list && values_of(c, value) != values_of(c, model)) {
    tokens.fail(pos, "this is a value of another list",
                "the values here are " + join(values_of(c, model), ", "));
  } else if (value.type == Type::list) {
    c.index.join_lists(value.variable, model.variable);
  }
}

Typed calculate(Compilation& c, Tokens& tokens, SourcePos pos, Op op, const Typed& a, const Typed& b) {
  if (a.type != Type::number || b.type != Type::number) return {};
  const auto range = range_of(op, a, b);
  if (!range) {
    tokens.fail(pos, "this could give a number that passes 64 bits",
                "narrow the variables' ranges, or use min()");
    return {};
  }
  return {Type::number, c.code.apply(op, a.expr, b.expr),  range->first, range->second,
          -1,           c.code.all({a.present, b.present})};
}

}  // namespace faden::compiler
