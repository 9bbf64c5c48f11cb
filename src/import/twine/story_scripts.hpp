#pragma once

#include "import/twine/markup.hpp"
#include "import/twine/program.hpp"

// What the story's scripts and its style sheet mean for all passages.
namespace faden::twine {

// Fills in the scripts' definitions and the selectors that hide. Gives a story with no passages yet, but with
// what the scripts set and may change.
Parsed read_scripts_and_styles(const Story& story, Context& context);

// Whether they take the side bar away.
bool removes_side_bar(const Context& context, const Parsed& parsed);

}  // namespace faden::twine
