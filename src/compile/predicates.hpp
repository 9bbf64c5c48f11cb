#pragma once

#include "compile/scope.hpp"

// The tests of items and of the player. Each gives nothing if no such test follows.
namespace faden::compiler {

// After an item: `in …`, `at "glyph"` or `is …`.
std::optional<ExprId> read_item_test(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& item);

// `dark`, `sees …`, `has …`, `visited …` or `player …`.
std::optional<ExprId> read_player_test(Compilation& c, Tokens& tokens, const Scope& scope);

}  // namespace faden::compiler
