#include "compile/survey.hpp"

#include <unordered_set>

namespace faden::compiler {

Survey survey(const Code& code, StmtId program) {
  Survey found;
  std::unordered_set<StmtId> seen_stmts;
  for (std::vector<StmtId> open{program}; !open.empty();) {
    const StmtId id = open.back();
    open.pop_back();
    const Stmt& stmt = code[id];
    if (stmt.op == Do::narrate || !seen_stmts.insert(id).second) continue;
    found.stmts.push_back(&stmt);
    found.roots.insert(found.roots.end(), {stmt.a, stmt.b});
    open.insert(open.end(), {stmt.body, stmt.otherwise});
    for (const Case& part : stmt.cases) open.push_back(part.body);
  }
  std::unordered_set<ExprId> seen_exprs;
  for (std::vector<ExprId> open = found.roots; !open.empty();) {
    const ExprId id = open.back();
    open.pop_back();
    if (!seen_exprs.insert(id).second) continue;
    found.exprs.push_back(&code[id]);
    open.insert(open.end(), {code[id].a, code[id].b, code[id].c});
  }
  return found;
}

}  // namespace faden::compiler
