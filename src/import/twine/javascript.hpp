#pragma once

#include <optional>
#include <string_view>

#include "import/twine/constant.hpp"

// The syntax of JavaScript up to ES2022, without modules.
namespace faden::twine {

struct Js {
  enum class Type {
    value,
    opaque,  // a literal that is not followed, such as a regular expression
    name,
    template_string,  // texts and expressions in turn
    array,
    object,
    property,  // its key, and its value
    spread,
    function,  // `text` is its name; its parameters, and its body last
    unary,
    update,  // "++" or "--"; `value` is true if it stands first
    binary,
    assign,
    conditional,
    member,  // the object, and the key; `value` is true for "?."
    call,
    construct,
    sequence,  // also a block, and the whole script
    declaration,
    if_statement,
    statement,  // any other; `text` is its keyword
  };
  Type type = Type::opaque;
  std::string text{};  // a name or an operator
  std::vector<Js> parts{};
  Constant value = Nothing::unset;

  bool is_name(std::string_view name) const { return type == Type::name && text == name; }
  // Of a member or a property; empty if it is worked out.
  std::string key() const;
};

struct ParsedScript {
  std::optional<Js> script;
  bool is_too_deep = false;  // so it may well be right
};

// TwineScript has words for operators, such as `to` and `gte`. The tree has JavaScript's signs for them.
ParsedScript parse_javascript(std::string_view source, bool is_twinescript);

}  // namespace faden::twine
