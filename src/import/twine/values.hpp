#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "import/twine/syntax.hpp"

namespace faden::twine {

inline constexpr double endless = std::numeric_limits<double>::infinity();

// A range of numbers that meets a text, a fraction or a function is gone through one by one, if it is no
// longer than this.
inline constexpr Integer max_listed_numbers = 128;

// All that a variable or an expression may be at some point, and maybe more.
struct Values {
  double low = endless;  // the whole numbers; none while `low` is above `high`
  double high = -endless;
  std::set<Constant> others{};
  bool unknown = false;  // anything; the other members then say nothing

  bool has_numbers() const { return low <= high; }
  bool only_numbers() const { return has_numbers() && others.empty() && !unknown; }
  bool empty() const { return !has_numbers() && others.empty() && !unknown; }
  bool operator==(const Values&) const = default;
};

Values any_value();
Values just(const Constant& value);
void include_values(Values& values, const Values& more);

bool may_be(const Values& values, bool truth);

// The values for which a condition that is just this value, or compares it with `other`, may come out as
// `truth`.
Values where_truth_is(const Values& values, bool truth);
Values where_compared(const Values& values, Op op, const Values& other, bool truth);

// The comparison with its sides exchanged.
Op mirrored(Op op);

using Lookup = std::function<Values(const std::string&)>;
// Also notes the range of each part in it.
Values evaluate(const Expr& expr, const Lookup& lookup);

// Each value; nothing if they are too many.
std::optional<std::vector<Constant>> listed_values(const Values& values);

// Whether any of the tests that the condition is made of is not followed.
bool is_unknown_condition(const Expr& condition, const Lookup& lookup);

}  // namespace faden::twine
