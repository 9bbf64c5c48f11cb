#pragma once

#include <optional>
#include <string>

#include "publish/book/draft.hpp"

// Expressions in a reader's words, as HTML.
namespace faden::publish {

// What follows "If".
std::string word_condition(Draft& draft, ExprId condition, bool holds = true);

// `like` is the variable that the value is for, whose type names a constant.
std::string word_value(Draft& draft, ExprId value, std::optional<VarId> like = {});
std::string word_constant(const Draft& draft, Number value, std::optional<VarId> like);

bool is_truth(const Draft& draft, ExprId id);

// What the reader calls the value of a `let`.
std::string let_term(Number local);

// The item, if the expression tests that it is in the player's hands.
std::optional<ItemId> tested_in_hands(const Code& code, const Expr& test);

}  // namespace faden::publish
