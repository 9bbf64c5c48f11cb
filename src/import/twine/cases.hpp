#pragma once

#include <functional>
#include <optional>

#include "import/twine/code.hpp"
#include "import/twine/variables.hpp"

// A Twine value may be of any type, and a faden value has one. So an expression becomes a list of cases.
namespace faden::twine {

// When `when` holds, the value is `constant`, or else the number that `number` gives.
struct Case {
  Code when;
  std::optional<Constant> constant;
  Code number{};
  double low = 1;  // the range of the number in this place
  double high = 0;
};
// Exactly one of them holds.
using Cases = std::vector<Case>;

// Dice that are rolled ahead of a statement, since its cases may each need the result.
struct Roll {
  std::string name;
  std::string dice;
};

// Each function gives nothing if faden cannot say it.
class CaseMaker {
 public:
  // `name_roll` gives a name for a `let`, or nothing where there can be none.
  CaseMaker(const Variables& variables, bool is_for_prose,
            std::function<std::optional<std::string>()> name_roll)
      : variables_(variables), is_for_prose_(is_for_prose), name_roll_(std::move(name_roll)) {}

  std::optional<Cases> cases(const Expr& expr);
  std::optional<Code> condition(const Expr& expr);

  // The condition that the value fulfils `fits`, where a number never does.
  static Code where(const Cases& cases, const std::function<bool(const Constant&)>& fits);

  const std::vector<Roll>& rolls() const { return rolls_; }

 private:
  Cases cases_of(const Variable& variable) const;
  std::optional<Cases> rolled(const Expr& expr);
  std::optional<Cases> picked(const Expr& expr);
  std::optional<Code> roll(Integer sides);

  const Variables& variables_;
  bool is_for_prose_;
  std::function<std::optional<std::string>()> name_roll_;
  std::vector<Roll> rolls_;
};

}  // namespace faden::twine
