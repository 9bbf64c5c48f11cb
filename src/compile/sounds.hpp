#pragma once

#include "compile/compilation.hpp"

// `sound` and `music`. Each reads what follows its keyword.
namespace faden::compiler {

StmtId read_sound(Compilation& c, Tokens& tokens);
StmtId read_music(Compilation& c, Tokens& tokens);

}  // namespace faden::compiler
