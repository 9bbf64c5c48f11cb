#pragma once

#include <functional>
#include <vector>

#include "world/world.hpp"

// What can be read off the code without running it.
namespace faden::check {

bool has_ending(const World& world);
bool has_winning_ending(const World& world);

// Visits the expression and all its operands.
void for_each_operand(const Code& code, ExprId expr, const std::function<void(const Expr&)>& visit);

// Visits the statement and those inside it, but no narration and no arrival that a jump leads to.
// `visit` gives false to skip what is inside.
void for_each_statement(const Code& code, StmtId stmt, const std::function<bool(StmtId)>& visit);

// The programs that moves, arrivals and the opening run.
std::vector<StmtId> all_programs(const World& world);

// The facts that can steer play, reach a branch or touch a claim. The others are only printed, or never read.
Table<VarId, bool> relevant_variables(const World& world);

}  // namespace faden::check
