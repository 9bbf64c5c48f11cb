#pragma once

#include <array>

#include "compile/compilation.hpp"

// The lines that give an item or a topic its words and grammar.
namespace faden::compiler {

inline constexpr std::array<std::string_view, 3> naming_keywords{"words", "gender", "forms"};

// `is_own` is false for a line that is copied by `like`.
void read_naming_line(Tokens& tokens, Naming& naming, bool is_own);

// Gives the plural of one item to all that have the same shown name.
void share_plurals(World& world);

}  // namespace faden::compiler
