#pragma once

#include <optional>

#include "import/twine/harlowe_expression.hpp"

namespace faden::twine {

struct HarloweMacro {
  Spot at;
  std::string name;  // as `harlowe_name` gives it; a variable for one that stands alone
  std::string_view written;
  std::vector<HarloweArgument> args{};
  bool may_act = false;

  // Of all its arguments.
  Checks checks() const;
  bool is_variable() const { return name.starts_with('$') || name.starts_with('_'); }
};

// Takes the macro call or the variable that the text goes on with, if it does.
std::optional<HarloweMacro> take_harlowe_macro(Scanner& in);

bool is_conditional(const HarloweMacro& macro);

// A changer applies to the hook after it, and a command stands alone.
bool is_changer(const HarloweMacro& macro);
Nodes changed_hook(const Scanner& in, const HarloweMacro& changer, Nodes hook);
Nodes harlowe_command(const Scanner& in, const HarloweMacro& command);

// Whether an (else:) after the changer's hook takes that as shown.
bool counts_as_shown(const HarloweMacro& changer);

// Whether it gives a value, which is printed or decides on the hook after it; and that value.
bool gives_value(const HarloweMacro& macro);
HarloweArgument value_of_macro(const Scanner& in, const HarloweMacro& macro);

// As Harlowe shows a value that stands in the text.
Nodes printed_bare(const Scanner& in, Spot at, Expr value);

}  // namespace faden::twine
