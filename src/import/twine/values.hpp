#pragma once

#include <functional>
#include <limits>

#include "import/twine/syntax.hpp"

namespace faden::twine {

inline constexpr double endless = std::numeric_limits<double>::infinity();

// A range of numbers that is joined to a text is gone through one by one, if it is no longer than this.
inline constexpr Integer max_listed_numbers = 100;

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

bool may_be(const Values& values, bool truth, Dialect dialect);

// The values for which a condition that is just this value, or compares it with `other`, may come out as
// `truth`.
Values where_truth_is(const Values& values, bool truth, Dialect dialect);
Values where_compared(const Values& values, Op op, const Values& other, bool truth, Dialect dialect);

// The comparison with its sides exchanged.
Op mirrored(Op op);

using Lookup = std::function<Values(const std::string&)>;
Values evaluate(const Expr& expr, const Lookup& lookup, Dialect dialect);

// As `evaluate`, for a condition. In Harlowe, a part of it that is no truth value makes all of it fail.
struct Outcomes {
  bool unknown = false;
  bool may_be_error = false;
};
Outcomes examine_condition(const Expr& condition, const Lookup& lookup, Dialect dialect);

}  // namespace faden::twine
