#pragma once

#include <optional>

#include "import/twine/syntax.hpp"

// What the story formats' operators do with known values. Nothing is given where that is an error or
// a value that is not followed, such as a fraction.
namespace faden::twine {

// Whether a condition with this value holds. In Harlowe, only true does.
bool counts_as_true(const Constant& value, Dialect dialect);

std::string shown(const Constant& value);

std::optional<Constant> apply(Op op, const Constant& left, const Constant& right, Dialect dialect);

// The number that this value acts as beside a number, if any.
std::optional<Integer> as_operand(Op op, const Constant& value, Dialect dialect);

// The result of any number with a value that acts as none.
std::optional<Constant> apply_to_number(Op op, const Constant& other, Dialect dialect);

// The expression, with all parts that are constant worked out.
Expr folded(Expr expr, Dialect dialect);

}  // namespace faden::twine
