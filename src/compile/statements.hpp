#pragma once

#include <span>

#include "compile/scope.hpp"

namespace faden::compiler {

using Lines = std::vector<const Line*>;
Lines lines_of(const Line& parent);

StmtId read_statements(Compilation& c, const Lines& lines, Scope scope);

// Prose and `if` alone.
StmtId read_description(Compilation& c, const Lines& lines, Scope scope);

// The site of this line, which its copies share. `scope` then lies inside it.
SiteId enter_site(Compilation& c, const Line& line, SiteKind kind, Scope& scope);

// What a rule, choice, exit or tile does: `-> PLACE` as the rest of its line, or else its block.
// It starts a paragraph, and ends with `last` unless `continue` or a jump leaves it.
StmtId read_body(Compilation& c, const Line& line, Tokens& rest, const Scope& scope, StmtId last = {});
StmtId as_body(Compilation& c, StmtId statements);

StmtId jump_to(Compilation& c, ExprId place, SourcePos pos);

// The variable behind a `once` or `cycle` at this line. `column` tells several in one line apart.
VarId hidden_variable(Compilation& c, const Line& line, const Scope& scope, VarRole role,
                      std::string_view text, int high, int column = 0);

// Goes one block deeper. False, with an error, past the limit.
bool descend(Compilation& c, Scope& scope, SourcePos pos);

// For a `let` or a parameter. False, with an error, if the name is taken or there are too many.
bool may_name_value(Compilation& c, Tokens& tokens, const Scope& scope, const Token& name);
StmtId bind_let(Compilation& c, Scope& scope, const Token& name, Typed value);

}  // namespace faden::compiler
