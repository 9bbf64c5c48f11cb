#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "check/diagrams/encoder.hpp"
#include "check/diagrams/variable_order.hpp"
#include "check/evidence.hpp"

namespace faden::check {

// Decides whether play can reach a target by searching a slice of the variables, with real turns. Where the
// slice has a path that the story has not, the variables that refute it join the slice (Clarke and others'
// CEGAR).
class Slicer {
 public:
  Slicer(const Model& model, const CausalGraph& causes, Values start);

  struct Answer {
    bool is_unreachable = false;
    std::optional<std::vector<Values>> states{};  // of a play that reaches it, one at each prompt
  };
  // `slice` is where the last call for this target left off.
  Answer decide(const Target& target, std::set<VarId>& slice, Budget budget);

  // An over-approximation of the states that lead to the target, on all variables with few values and
  // those of `slice`. It keeps a search from plays that have already missed their chance.
  std::optional<Target> leading_to(const Target& target, const std::set<VarId>& slice, Budget budget) const;

  // Called with each slice's test of whether it reaches a target, which may settle other questions.
  std::function<void(const std::function<bool(const Target&)>&)> on_fixed_point;

 private:
  using Trace = std::vector<const Transition*>;

  std::optional<Trace> search(const Target& target, const std::set<VarId>& slice, Budget& budget);
  bool follows(const Trace& trace, const Target& target, const Table<VarId, bool>& is_known,
               std::vector<Values>* states = nullptr) const;
  void refine(const Trace& trace, const Target& target, std::set<VarId>& slice) const;

  const Model& model_;
  std::vector<VarId> order_;
  Values start_;
};

}  // namespace faden::check
