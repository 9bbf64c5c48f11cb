#pragma once

#include "compile/scope.hpp"

// The statements that change the state. Each reads what follows its keyword.
namespace faden::compiler {

StmtId read_set(Compilation& c, Tokens& tokens, const Scope& scope);
StmtId read_move(Compilation& c, Tokens& tokens, const Scope& scope);
StmtId read_walk(Compilation& c, Tokens& tokens, const Scope& scope);
StmtId read_step(Compilation& c, Tokens& tokens, const Scope& scope);
StmtId go_back(Compilation& c);

// The move, and what the player sees of it.
StmtId as_walk(Compilation& c, ExprId item, StmtId move, Local spare);

// Closes the open page, and shows what lies under it.
StmtId close_page(Compilation& c);

Value& first_of(Compilation& c, ItemId item, Field field);

// An item's variables are constants, which cost a search nothing, until something can change them.
void let_change(Compilation& c, ItemId item, Field field);

ExprId is_barred_by_door(Compilation& c, ExprId tile);
std::vector<ItemId> items_with(const Compilation& c, Trait trait);

// The first slot that no `let` of this scope holds.
Local free_local(const Scope& scope);

void add_gap(Compilation& c, RemarkKind kind, SourcePos pos, const std::string& owner,
             const std::string& text);

}  // namespace faden::compiler
