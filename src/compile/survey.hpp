#pragma once

#include <vector>

#include "world/program.hpp"

namespace faden::compiler {

// All that a program may run or evaluate, each once, apart from its narration.
struct Survey {
  std::vector<const Stmt*> stmts;
  std::vector<ExprId> roots;  // the statements' own operands
  std::vector<const Expr*> exprs;
};

// The pointers last until the code grows.
Survey survey(const Code& code, StmtId program);

}  // namespace faden::compiler
