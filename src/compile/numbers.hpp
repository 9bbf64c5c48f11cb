#pragma once

#include "compile/limits.hpp"
#include "compile/scope.hpp"

// Verbs that take a number, as in "dial {0..9999}". An action has no room for one, so each run of numbers
// that the rules treat alike becomes a verb of its own.
namespace faden::compiler {

inline constexpr Local number_slot{number(Local::count) - 1};
inline constexpr Number no_number = -limits::value - 1;  // in that slot, if the command has none
static_assert(number(Local::first_let) + limits::lets < number(number_slot));

// Marks the phrase's number, and notes it for the verb. False if it has none.
bool read_phrase_number(Compilation& c, Tokens& tokens, const Token& written, Phrase& phrase, Shape shape);

// Gives the rule's scope the name `number`, if one of its verbs takes one.
void name_number(Compilation& c, const Rule& rule, Scope& scope);

void split_numbered_verbs(Compilation& c);

// What must run before the verb's rules, and again after a jump.
StmtId bind_number(Compilation& c, const Verb& verb);

}  // namespace faden::compiler
