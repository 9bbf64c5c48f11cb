#pragma once

#include "compile/scope.hpp"

// `in N turns` and `cancel`.
namespace faden::compiler {

bool is_timer(const Tokens& line);

// Each reads what follows its keyword.
StmtId read_timer(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope);
StmtId read_cancel(Compilation& c, Tokens& tokens);

// Gives each counter the timer's name, with ".timer" after it if a variable has that name. Call it when all
// statements and habits have been read.
void name_timers(Compilation& c);

// The counter of the timer or the patrol whose name comes next.
std::optional<VarId> accept_counter(Compilation& c, Tokens& tokens);

// What counts each timer down. Ask when all statements have been read.
std::vector<TurnBlock> timer_blocks(Compilation& c);

}  // namespace faden::compiler
