#pragma once

#include <optional>
#include <span>

#include "import/twine/syntax.hpp"

// What operators and functions do with known values. Nothing is given where the result is not followed.
namespace faden::twine {

std::optional<Constant> apply(Op op, const Constant& left, const Constant& right);
std::optional<Constant> call(Op function, std::span<const Constant> args);

// A whole number if it is one.
std::optional<Constant> from_double(double value);
// The number that JavaScript makes of the value, which may be NaN.
std::optional<double> to_double(const Constant& value);

// The operator that this one is for two numbers.
Op for_numbers(Op op);

// The whole number that this value acts as beside a number, if any.
std::optional<Integer> as_operand(Op op, const Constant& value);

// The result of any whole number with a value that acts as none, if that is always the same.
std::optional<Constant> apply_to_number(Op op, const Constant& other);

// Whether the function gives a whole number back as it is.
bool keeps_whole_numbers(Op function);

// The expression, with all parts that are constant worked out.
Expr folded(Expr expr);

// What `Op::kind` gives for it, and whether that is one of these. They are constant where that is plain to
// see.
Expr kind_of(const Expr& expr);
Expr is_kind(const Expr& expr, std::initializer_list<const char*> kinds);

}  // namespace faden::twine
