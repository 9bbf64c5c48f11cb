#pragma once

#include "compile/scope.hpp"

// `call` and `return`. Both are jumps, and the arrival that they lead to keeps the books. No passage is
// called twice at once, so each has its own variables in place of a stack.
namespace faden::compiler {

// A `return` may stand above the first `call`, so this looks ahead for one.
void declare_calls(Compilation& c);
StmtId read_call(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope);
StmtId read_return(Compilation& c, const Line& line, const Scope& scope);
void settle_calls(Compilation& c);

}  // namespace faden::compiler
