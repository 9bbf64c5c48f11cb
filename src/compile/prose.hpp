#pragma once

#include <span>

#include "compile/scope.hpp"

// Prose and the strings that players see: escapes, emphasis, {values} and {if}.
namespace faden::compiler {

// Neighbouring `|` lines, as one narration.
StmtId read_prose(Compilation& c, std::span<const Line> lines, const Scope& scope);

struct Caption {
  StmtId code{};
  std::string plain;  // the words that it always has
};
// With its line, it is told within a move like prose, and so may vary.
Caption read_caption(Compilation& c, Quoted string, const Scope& scope, const Line* line = nullptr);

}  // namespace faden::compiler
