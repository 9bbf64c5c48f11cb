#pragma once

#include "compile/scope.hpp"

// The ways out of a place: exits, choices and answers. Each is read from its line's first token on.
namespace faden::compiler {

void read_exit(Compilation& c, const Line& line, Tokens& tokens, PlaceId room, Scope scope);

// `Choice::program` is only what the choice does, until `assemble` adds the rest of the turn.
void read_choice(Compilation& c, const Line& line, Tokens& tokens, PlaceId place, Scope scope);

ExprId offers_a_choice(Compilation& c, PlaceId place);

}  // namespace faden::compiler
