#pragma once

#include "import/twine/markup.hpp"

namespace faden::twine {

// What stands between the commas of a macro.
struct HarloweArgument {
  enum class Form {
    value,
    assignment,  // of `value` to `place`
    binding,     // of `place`
    hook_name,   // `name` is its target
    spread,
    lambda,  // `name` is its variable, and `value` its condition
  };
  Form form = Form::value;
  Expr value{};
  Checks checks{};
  Expr place{};
  std::string name{};
};

struct HarloweArguments {
  std::vector<HarloweArgument> all{};
  bool may_act = false;  // one of them is or holds a command, or a changer that does more than style
};

// `source` is what stands after the colon, and `written` the whole macro. What cannot be understood is one
// unknown value.
HarloweArguments parse_harlowe_arguments(const Context& context, std::string_view source,
                                         std::string_view written);

// The check that the value is of one of these kinds.
Check needs_kind(const Expr& value, std::initializer_list<const char*> kinds, std::string message);

}  // namespace faden::twine
