#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "check/ratchet/symbolic/reach.hpp"

namespace faden::check::ratchet::symbolic {

// Where a program stands, but for the states in which it does.
struct Frame {
  Progression done;
  std::vector<Term> locals;
  auto operator<=>(const Frame&) const = default;
};

// A value that an expression can have in some states. With dice, the states of several overlap.
struct Option {
  Set states;
  Term term;
};

struct Split {
  Set yes = Set::none;
  Set no = Set::none;
};

// Evaluates expressions in many states at once.
class Evaluator {
 public:
  explicit Evaluator(Space& space) : space_(space) {}

  std::vector<Option> options(ExprId id, const Frame& frame, Set states);
  // The same, with every term a constant.
  std::vector<Option> constants(ExprId id, const Frame& frame, Set states);
  std::vector<Option> constants(const Option& option);
  Split test(ExprId id, const Frame& frame, Set states);

  // The states in which a condition without dice holds for a player who is here.
  Set holds(ExprId condition, const Position& position) {
    return test(condition, {{position, {}}, {}}, Set::all).yes;
  }

  // While set, `hand_count < limit` is taken to be `holds` as long as nothing has changed. That spares a
  // caller who knows the answer a diagram over all items.
  struct Load {
    Number limit;
    bool holds;
  };
  std::optional<Load> supposed_load;

  // Valid until `forget_reaches`.
  Reach& reach(const Progression& done);
  void forget_reaches();

 private:
  std::vector<Option> calculate(const Expr& expr, const Frame& frame, Set states);
  void calculate(Op op, const Option& a, const Option& b, std::vector<Option>& results);
  Split compare(const Expr& expr, const Frame& frame, Set states);
  Split test_item(const Expr& expr, const Frame& frame, Set states);
  Set enclosing(ItemId item, const Term& location, Reach& scope);
  void add_to(Split& split, Set states, Set holding);
  std::vector<Option> merged(std::vector<Option> options);

  Space& space_;
  std::map<Progression, std::unique_ptr<Reach>> reaches_;
};

}  // namespace faden::check::ratchet::symbolic
