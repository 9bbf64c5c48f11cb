#pragma once

#include <string>
#include <string_view>

namespace faden::twine {

// Harlowe ignores case, "-" and "_" in the names of macros and hooks. The others take names in this form.
std::string harlowe_name(std::string_view written);

// Whether the macro only changes how its hook looks.
bool is_harlowe_style(std::string_view name);

// Whether it gives a value and does nothing else.
bool is_harlowe_value(std::string_view name);

// Whether any version of Harlowe has it.
bool is_harlowe_macro(std::string_view name);

// Whether the word is a colour, a datatype or another value that is not followed.
bool is_harlowe_keyword(std::string_view word);

}  // namespace faden::twine
