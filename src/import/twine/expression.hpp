#pragma once

#include <string_view>

#include "import/twine/syntax.hpp"

// What cannot be understood becomes `Op::script` if it may do something, and else `Op::unknown`.
namespace faden::twine {

// Expressions with commas or semicolons between them.
std::vector<Expr> parse_javascript(std::string_view source);

// What stands after the colon of a macro.
std::vector<Expr> parse_harlowe_arguments(std::string_view source);

// Harlowe ignores case, "-" and "_" in the names of macros.
std::string harlowe_name(std::string_view written);

// Whether the Harlowe macro only changes how its hook looks.
bool is_harlowe_style(std::string_view name);

}  // namespace faden::twine
