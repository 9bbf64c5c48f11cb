#pragma once

#include "compile/scope.hpp"

// The names that could stand at an editor's cursor. Each does nothing unless the next token is there.
namespace faden::compiler {

void offer_symbols(const Tokens& tokens, const Namespace& space, NameKind kind);

// Those of this item, or else of all.
void offer_item_variables(const Compilation& c, const Tokens& tokens, std::optional<ItemId> item);

// Variables, `let`s and the like that have the type of `model`, or any type if that is unknown.
void offer_values(const Compilation& c, const Tokens& tokens, const Scope& scope, const Typed& model);

}  // namespace faden::compiler
