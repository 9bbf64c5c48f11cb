#pragma once

#include <functional>

#include "compile/compilation.hpp"

namespace faden::compiler {

// A test of a `count` against a fixed number, if that only asks whether all its items fit or whether any
// does. `check` can take such a test apart and plan for each item, which it cannot with a sum.
std::optional<ExprId> as_all_or_any(Compilation& c, ExprId count, const std::function<ExprId(ExprId)>& test);

}  // namespace faden::compiler
