#pragma once

#include "compile/scope.hpp"

// `award`, and the score that it adds to.
namespace faden::compiler {

// Expressions may read the score above the first `award`, so this looks ahead for one.
void declare_score(Compilation& c);
StmtId read_award(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope);
void settle_score(Compilation& c);

}  // namespace faden::compiler
