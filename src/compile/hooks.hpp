#pragma once

#include "compile/scope.hpp"

// The common verbs that a story hooks with a rule, or needs for a trait.
namespace faden::compiler {

// Adds the verb of this name, unless the story has one.
void hook_common_verb(Compilation& c, std::string_view name);

// Reads a rule's verb if it is a common one, such as `pull`, `switch on` or `examine me`.
std::optional<VerbId> accept_common_verb(Compilation& c, Tokens& tokens);

// Labels each verb with the nouns of its rules, and offers a hooked one only where it may do something.
void settle_common_verbs(Compilation& c);

}  // namespace faden::compiler
