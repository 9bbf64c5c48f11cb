#pragma once

#include "compile/scope.hpp"

// Routines, which are expanded where they are called.
namespace faden::compiler {

// After `do`. `scope` is the caller's.
StmtId read_do(Compilation& c, const Line& line, Tokens& tokens, Scope scope);

// A routine that nobody calls is read all the same, for its errors.
void read_uncalled_routines(Compilation& c);

}  // namespace faden::compiler
