#pragma once

#include "import/twine/program.hpp"

namespace faden::twine {

// A variable that moves in steps such as 0.5, and has too many values to list, is kept as a whole number of
// such parts. Only halves, quarters and the like will do: a sum of tenths is not exact in JavaScript.
void scale_fractions(Program& program, const Observed& observed);

}  // namespace faden::twine
