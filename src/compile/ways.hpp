#pragma once

#include "compile/scope.hpp"

// The ways out of a place: exits, choices and answers. Each is read from its line's first token on.
namespace faden::compiler {

void read_exit(Compilation& c, const Line& line, Tokens& tokens, PlaceId room, Scope scope);

// `Choice::program` is only what the choice does, until `assemble` adds the rest of the turn.
// Its label and condition are read in the scope `waiting`, since they are looked at between moves.
struct WrittenChoice {
  Choice choice;
  bool is_fallback = false;  // `otherwise`
};
WrittenChoice read_choice(Compilation& c, const Line& line, Tokens& tokens, const Scope& waiting,
                          Scope scope);

// Puts each `otherwise` on offer where none of the others is.
std::vector<Choice> settle_group(Compilation& c, std::vector<WrittenChoice> group);
void add_choice(Compilation& c, PlaceId place, Choice choice);

// A line is read as a choice's number, a page or the first answer that fits. So an answer is on offer only
// while one of its texts is none of those, or a proof could rest on a move that no player can make.
void hide_shadowed_answers(Compilation& c, PlaceId place);

ExprId offers_a_choice(Compilation& c, PlaceId place);

}  // namespace faden::compiler
