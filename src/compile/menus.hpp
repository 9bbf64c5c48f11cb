#pragma once

#include "compile/statements.hpp"

// Groups of choices within a block. A variable says which is open, and each of its choices is one of every
// place in which it can be.
namespace faden::compiler {

StmtId read_menu(Compilation& c, const Lines& group, const Scope& scope);

// Before and after `assemble`.
void settle_menus(Compilation& c);
void hold_verbs_during_menus(Compilation& c);

}  // namespace faden::compiler
