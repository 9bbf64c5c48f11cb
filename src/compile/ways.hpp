#pragma once

#include "compile/scope.hpp"

// The ways out of a place: exits, choices and answers. Each is read from its line's first token on.
namespace faden::compiler {

void read_exit(Compilation& c, const Line& line, Tokens& tokens, PlaceId room, Scope scope);

// `Choice::program` is only what the choice does, until `assemble` adds the rest of the turn.
void read_choice(Compilation& c, const Line& line, Tokens& tokens, PlaceId place, Scope scope);

// A line is read as a choice's number, a page or the first answer that fits. So an answer is on offer only
// while one of its texts is none of those, or a proof could rest on a move that no player can make.
void hide_shadowed_answers(Compilation& c, PlaceId place);

ExprId offers_a_choice(Compilation& c, PlaceId place);

}  // namespace faden::compiler
