#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "world/geometry.hpp"

namespace faden::check {

enum class TermId : int { no, yes };

// A function of the state before a transition. Unlike an `Expr` it has no dice, locals or nouns, and no
// operator that looks at more than its operands.
struct Term {
  enum class Kind : std::uint8_t {
    constant,
    variable,
    arithmetic,
    both,
    either,
    negation,
    choose,
    property,
    related
  };
  Kind kind = Kind::constant;
  TermId a{};
  TermId b{};
  TermId c{};
  Number value = 0;  // the constant, or the VarId, Op, Property or TileRelation
  bool operator==(const Term&) const = default;
};

struct Bounds {
  Number low = 0;
  Number high = 0;
};

// A condition as a list of conditions that all hold.
using Conjunction = std::vector<TermId>;

// Holds each term once, so that equal terms have equal ids, and folds what is constant.
class Terms {
 public:
  explicit Terms(const World& world);

  const Term& operator[](TermId id) const { return terms_[id]; }
  int size() const { return terms_.size(); }
  Bounds bounds(TermId id) const { return bounds_[id]; }
  std::optional<Number> constant_value(TermId id) const;
  std::size_t bytes() const;

  TermId constant(Number value);
  TermId variable(VarId id, Bounds bounds);
  TermId arithmetic(Op op, TermId a, TermId b);
  TermId both(TermId a, TermId b);
  TermId either(TermId a, TermId b);
  TermId negation(TermId a);
  TermId choose(TermId condition, TermId then, TermId otherwise);
  TermId property(Property which, TermId of);
  TermId related(TileRelation relation, TermId from, TermId to);

  TermId equal(TermId a, TermId b) { return arithmetic(Op::equal, a, b); }
  TermId is(TermId a, Number value) { return equal(a, constant(value)); }
  TermId all(std::span<const TermId> conditions);
  TermId clamped(TermId a, Bounds bounds);

  // In rising order.
  std::vector<VarId> reads(std::span<const TermId> roots) const;

  // In three-valued logic: nothing if the result depends on a variable whose value is not given.
  using Valuation = std::function<std::optional<Number>(VarId)>;
  std::optional<Number> evaluate(TermId id, const Valuation& value_of) const;

 private:
  struct Hash {
    std::size_t operator()(const Term& term) const;
  };
  using Results = std::unordered_map<TermId, std::optional<Number>>;

  // A *count* is a sum of truth values. That all or none hold is a conjunction, which can be taken apart.
  bool is_count(TermId id) const;
  std::optional<TermId> all_or_none(Op op, TermId count, Number limit);
  TermId all_counted(TermId count, bool truth);

  TermId intern(const Term& term, Bounds bounds);
  std::optional<Number> evaluate(TermId id, const Valuation& value_of, Results& results) const;

  const World* world_;
  Table<TermId, Term> terms_;
  Table<TermId, Bounds> bounds_;
  std::unordered_map<Term, TermId, Hash> ids_;
};

}  // namespace faden::check
