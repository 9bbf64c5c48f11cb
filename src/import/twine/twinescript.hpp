#pragma once

#include "import/twine/markup.hpp"

// JavaScript in a passage as nodes. Assignments and the functions that faden has a match for are translated.
// Of the rest only the effects are kept: what it writes is no longer followed.
namespace faden::twine {

// A value, and what has to be done to get it.
struct Evaluation {
  struct Step {
    Checks checks{};
    Nodes nodes{};  // run if all checks pass
  };
  std::vector<Step> steps{};
  Expr value{};

  bool has_effects() const;
  bool always_fails() const;
  Checks checks() const;
  // All the steps, and then these nodes unless a check fails.
  Nodes then(Spot at, Nodes last) const;
};

// `written` is for messages. Without `is_twinescript` it is plain JavaScript.
Evaluation evaluated(const Context& context, Spot at, std::string_view source, std::string_view written,
                     bool is_twinescript = true);
Nodes statements(const Context& context, Spot at, std::string_view source, std::string_view written,
                 bool is_twinescript = true);
Nodes statements(const Context& context, Spot at, const Js& script, std::string_view written);

// What is left of code that has these effects.
Nodes effect_nodes(Spot at, const Effects& effects, std::string_view written);

}  // namespace faden::twine
