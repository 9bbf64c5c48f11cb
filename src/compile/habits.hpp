#pragma once

#include "compile/scope.hpp"

// How items move of themselves: `patrols`, `wanders` and `follows`.
namespace faden::compiler {

// Ask when all exits have been read.
std::vector<TurnBlock> read_habits(Compilation& c);

}  // namespace faden::compiler
