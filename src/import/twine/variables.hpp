#pragma once

#include <optional>

#include "import/twine/flow.hpp"
#include "import/twine/names.hpp"

namespace faden::twine {

enum class Form {
  none,     // no value of it is followed, or it is never set
  truth,    // `values` are what false and true stand for
  list,     // of `values`, which are called `value_names`
  number,   // from `low` to `high`; the numbers below `low` stand for `values`
  visited,  // faden's own record that the place `name` was entered
};

// How a Twine variable is kept in faden.
struct Variable {
  Spot at;
  Form form = Form::none;
  std::string name{};
  std::vector<Constant> values{};
  std::vector<std::string> value_names{};
  Integer low = 0;
  Integer high = 0;
  Constant first = Nothing::unset;

  // A number that may grow without end is dealt with in one of three ways. If it only counts up or down and
  // is compared with constants, it stops where no test can tell; `count_name` keeps the full count for
  // printing.
  bool saturates = false;
  std::string count_name{};
  // If remainders are taken of it, it goes round through so many values from there on.
  Integer period = 1;
  Integer period_start = 0;
  // If it cannot change the course of play, only prose may read it, which keeps it out of the proof.
  bool is_prose_only = false;
  // Otherwise the proof holds as long as it stays between these.
  std::optional<Integer> proved_from{};
  std::optional<Integer> proved_to{};

  std::string text_name{};  // of the text that the player types into it
  std::string first_text{};
  bool is_only_text = false;  // so that is what is printed for it
};
using Variables = std::map<std::string, Variable>;

// The range of a number that has none of its own. Products of three such stay within 64 bits.
inline constexpr Integer ample = 1'000'000;

// `place_names` are by the places' index, and were claimed from `names`.
Variables plan_variables(const Program& program, const Usages& usages,
                         const std::vector<std::string>& place_names, Names& names);

// The value as faden source; nothing if the variable has no room for it.
std::optional<std::string> encoded(const Variable& variable, const Constant& value);

std::string first_value_of(const Variable& variable);

// Its `var` lines.
std::vector<std::string> declarations_of(const Variable& variable);

}  // namespace faden::twine
