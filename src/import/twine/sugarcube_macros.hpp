#pragma once

#include <functional>
#include <optional>

#include "import/twine/twinescript.hpp"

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

// The arguments of a macro that takes a list, as written; and an array of their values.
std::vector<std::string_view> split_arguments(std::string_view args);
Evaluation argument_values(const Scanner& in, const SugarMacro& macro);

// <<link>> and its like, with what runs on the click.
Nodes link_macro(const Scanner& in, const SugarMacro& macro, Nodes body, bool has_setter = false);

// Any macro that has no closing tag.
Nodes sugar_command(const Scanner& in, const SugarMacro& macro);

// The opening tag of a container or a dividing one, and what follows it.
struct SugarSection {
  SugarMacro tag;
  Nodes body;
};
Nodes sugar_container(const Scanner& in, std::vector<SugarSection> sections);

// The use of a widget or of a script's macro. `contents` is what stands in it, if it is a container.
Nodes custom_macro(const Scanner& in, const SugarMacro& macro, std::optional<std::string_view> contents);

// <<replace>> and its like, on the elements that the selector names.
Nodes page_change(Kind kind, const SugarMacro& macro, const Expr& selector, Nodes body);

// A control such as <<textbox>> for the variable, or the part of one, that `receiver` names in quotes.
// `control` makes it for a whole variable. Nothing if the receiver is neither.
std::optional<Nodes> for_receiver(const Scanner& in, const SugarMacro& macro, const Expr& receiver,
                                  const std::function<Nodes(const std::string&)>& control);

Nodes sugar_error(const SugarMacro& macro, std::string_view why);

}  // namespace faden::twine
