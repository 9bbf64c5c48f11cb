#pragma once

#include "compile/scope.hpp"

// The names for values and for sets of places: `const`, `define` and `region`.
namespace faden::compiler {

// Each constant is worked out when it is first asked for, since the order of declaration is free.
Typed value_of_constant(Compilation& c, const Symbol& constant);
std::optional<Number> constant_number(Compilation& c, const Token& name);

// False, with an error, for one that is being read already or lies too deep in others.
bool begin_definition(Compilation& c, const Symbol& symbol);
void end_definition(Compilation& c, const Symbol& symbol);

// For their errors.
void read_unused_definitions(Compilation& c);

void read_region(Compilation& c, Declaration& region);
// Null unless the next token names one; it is then read.
const std::vector<PlaceId>* accept_region(Compilation& c, Tokens& tokens);

}  // namespace faden::compiler
