#pragma once

#include "import/twine/markup.hpp"

namespace faden::twine {

struct HarloweMacro {
  Spot at;
  std::string name;  // as `harlowe_name` gives it
  std::vector<Expr> args;
  std::string_view written;
};

// Takes the macro call that the text goes on with, if it does.
std::optional<HarloweMacro> take_harlowe_macro(Scanner& in);

bool is_conditional(const HarloweMacro& macro);

// A changer applies to the hook after it, and a command stands alone.
bool is_changer(const HarloweMacro& macro);
Nodes changed_hook(const Scanner& in, HarloweMacro changer, Nodes hook);
Nodes harlowe_command(const Scanner& in, HarloweMacro command);

}  // namespace faden::twine
