#pragma once

#include <string>
#include <vector>

#include "compile/scope.hpp"

namespace faden::compiler {

Typed read_expression(Compilation& c, Tokens& tokens, const Scope& scope);

// An expression of the same type as `model`, which also tells whose list values may be named.
Typed read_value_like(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& model);

ExprId read_condition(Compilation& c, Tokens& tokens, const Scope& scope);

// A condition in the parts that `and` joins, so that an author can be told which one failed.
struct Requirement {
  ExprId holds;
  std::string source;
};
std::vector<Requirement> read_requirements(Compilation& c, Tokens& tokens, const Scope& scope);

}  // namespace faden::compiler
