#pragma once

#include <string>
#include <string_view>

#include "import/twine/syntax.hpp"

namespace faden::twine {

// How tightly an expression binds, loosest first.
enum class Rank { disjunction, conjunction, negation, comparison, sum, product, atom };

// An expression of faden, as text.
struct Code {
  std::string text = "true";
  Rank rank = Rank::atom;
  std::string opposite{};  // of a comparison or a negation
  Rank opposite_rank = Rank::comparison;
  double size = 0;  // of a number: how far from 0 it can be

  bool is_true() const { return text == "true"; }
  bool is_false() const { return text == "false"; }
};

Code truth_code(bool holds);
Code number_code(Integer number);
Code negated(const Code& code);
Code both(const Code& left, const Code& right);
Code one_of(const Code& left, const Code& right);

// A comparison, or arithmetic.
Code operation_code(Op op, const Code& left, const Code& right);

}  // namespace faden::twine
