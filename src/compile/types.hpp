#pragma once

#include "compile/scope.hpp"

// Which values fit together, and the ranges of numbers.
namespace faden::compiler {

Type type_of(VarType type);
inline Typed truth(ExprId expr) { return {Type::truth, expr, 0, 1}; }
const std::vector<std::string>& values_of(const Compilation& c, const Typed& list);

// Reports a value that is not of the model's type.
void require_type(Compilation& c, Tokens& tokens, SourcePos pos, const Typed& value, const Typed& model);

// Of two numbers. It is an error if the result could pass 64 bits.
Typed calculate(Compilation& c, Tokens& tokens, SourcePos pos, Op op, const Typed& a, const Typed& b);

}  // namespace faden::compiler
