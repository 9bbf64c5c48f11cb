#pragma once

#include "world/program.hpp"

namespace faden::compiler {

// `unknown` is the type of what was in error, and fits everything so that one mistake gives one message.
enum class Type : std::uint8_t { unknown, number, truth, list, place, noun, text };

struct Typed {
  Type type = Type::unknown;
  ExprId expr{};
  Number low = 0;  // of a number
  Number high = 0;
  int variable = -1;             // whose list it is a value of, or the text variable
  ExprId present = ExprId::one;  // false if it rests on a noun that the action lacks
};

}  // namespace faden::compiler
