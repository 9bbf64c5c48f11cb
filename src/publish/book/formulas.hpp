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

std::string word_dice(const Draft& draft, int count, int sides);

// A `let` of a constant is not noted, but written out where it is used: only there is it known whether the
// constant is a number or a place.
ExprId written_out(const Draft& draft, ExprId id);

}  // namespace faden::publish
