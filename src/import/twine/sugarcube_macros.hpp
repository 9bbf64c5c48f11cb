#pragma once

#include "import/twine/markup.hpp"

namespace faden::twine {

struct SugarMacro {
  Spot at;
  std::string_view name;  // "/if" for a closing one, also where it is written "endif"
  std::string_view args;
  std::string_view written;
};

std::optional<SugarMacro> take_sugar_macro(Scanner& in);

// Takes a link or an image in square brackets, if the text goes on with one.
std::optional<Nodes> take_sugar_link(Scanner& in);

// The arguments of a macro that takes a list, as written; and the value of one.
std::vector<std::string_view> split_arguments(std::string_view args);
Expr argument_value(const Scanner& in, std::string_view argument);

// The value of a macro that takes an expression.
Expr expression_value(std::string_view args);

// <<link>> and <<button>>, with what stands in them.
Nodes link_macro(const Scanner& in, const SugarMacro& macro, Nodes body);

// Any macro that has no closing tag.
Nodes sugar_command(const Scanner& in, const SugarMacro& macro);

// Removes all that is only shown.
void silence(Nodes& nodes);

}  // namespace faden::twine
