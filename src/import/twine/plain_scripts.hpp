#pragma once

#include <map>

#include "import/twine/javascript.hpp"

// Scripts that have no variables or loops of their own, and so can be translated like those in a macro.
namespace faden::twine {

// The script, if it is one, once a short name for `State.variables` is written out.
std::optional<Js> plain_script(Js script);

// The handlers of the macros that the script adds, where they are plain and show nothing. They find their
// arguments where a widget does.
std::map<std::string, Js> plain_macros(const Js& script);

}  // namespace faden::twine
