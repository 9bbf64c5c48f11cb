#pragma once

#include <vector>

#include "compile/scope.hpp"

// The names that expressions and statements share: items, places, variables, locations and glyphs.
namespace faden::compiler {

bool sees_noun(const Compilation& c, const Tokens& tokens, const Scope& scope = {});

// An item's name, `self`, `noun1`, `noun2`, or a parameter or kind that stands for an item.
Typed read_noun(Compilation& c, Tokens& tokens, const Scope& scope);

// The item, if the story names it outright.
std::optional<ItemId> known_item(const Compilation& c, const Typed& noun);
ExprId is_an_item(Compilation& c, const Typed& noun);

// A place's name, or a variable or `let` that holds a place.
ExprId read_place(Compilation& c, Tokens& tokens, const Scope& scope);

// A variable by its name. `noun1.hp` is one of several, by the noun.
struct VariableChoice {
  Typed noun;
  std::vector<std::pair<ItemId, const Symbol*>> options;  // empty after an error
};
VariableChoice read_variable(Compilation& c, Tokens& tokens, const Scope& scope);
bool sees_variable(const Compilation& c, const Tokens& tokens, const Scope& scope = {});
Typed value_of(Compilation& c, const Symbol& variable);
Typed value_of(Compilation& c, const VariableChoice& choice);

// After `is`: `[not] open|locked|lit|worn`. `worn` has the field `location`.
struct ItemFlag {
  Field field;
  bool wanted;
};
ItemFlag read_item_flag(Tokens& tokens);

ExprId place_is(Compilation& c, PlaceKind kind);

const Let* find_let(const Scope& scope, const std::string& key);
// Reports a `let` too many.
bool has_room_for_let(Tokens& tokens, const Scope& scope, SourcePos pos);
std::optional<int> find_list_value(const Compilation& c, int variable, const std::string& key);

}  // namespace faden::compiler
