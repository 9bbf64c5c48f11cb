#pragma once

#include "compile/scope.hpp"

// `A with B`.
namespace faden::compiler {

// Whether both are in one room or on one tile, however deep inside others. No item means the player.
ExprId are_together(Compilation& c, std::optional<ExprId> first, std::optional<ExprId> second);

}  // namespace faden::compiler
