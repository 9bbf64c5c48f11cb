#pragma once

#include "compile/scope.hpp"

// `in N turns` and `cancel`.
namespace faden::compiler {

bool is_timer(const Tokens& line);

// Each reads what follows its keyword.
StmtId read_timer(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope);
StmtId read_cancel(Compilation& c, Tokens& tokens);

// The counter of the timer that is named next, unless the story has something else of that name.
std::optional<VarId> accept_timer(Compilation& c, Tokens& tokens);

// What counts each timer down. Ask when all statements have been read.
std::vector<TurnBlock> timer_blocks(Compilation& c);

}  // namespace faden::compiler
