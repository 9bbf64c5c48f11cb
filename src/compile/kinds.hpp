#pragma once

#include <functional>

#include "compile/scope.hpp"

// Kinds of items, and what is said of each of their items.
namespace faden::compiler {

// The items of the kind that the next token names, if it does; it is then read.
std::optional<std::vector<ItemId>> accept_kind(Compilation& c, Tokens& tokens);
ExprId is_one_of(Compilation& c, ExprId noun, const std::vector<ItemId>& items);

// Reads the condition of `for`, `count` or `list` once for each item of the kind that it names. In the scope
// that `visit` is given, the kind stands for that item. A kind without items is visited once, with no item
// and a false condition, for the sake of errors.
using MemberVisitor = std::function<void(ExprId item, ExprId condition, const Scope& scope)>;
void read_for_each(Compilation& c, Tokens& tokens, const Scope& scope, const MemberVisitor& visit);

// After `count(`, up to the closing bracket.
Typed read_count(Compilation& c, Tokens& tokens, const Scope& scope);

}  // namespace faden::compiler
