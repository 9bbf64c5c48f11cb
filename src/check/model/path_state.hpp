#pragma once

#include <map>
#include <set>
#include <vector>

#include "check/model/model.hpp"
#include "check/model/telling_sums.hpp"

namespace faden::check {

// One path of a symbolic execution: when it is taken, and what it has done so far.
struct PathState {
  Conjunction decisions;  // the conditions as they were tested, so that paths which part at one can be joined
  Conjunction guard;      // the same, taken apart
  std::vector<Update> updates;                   // by variable
  std::vector<std::pair<Local, TermId>> locals;  // by local; those that are missing are 0
  Luck luck = ~Luck();
};

// Adds a condition to the guard. False if the path then cannot be taken.
bool assume(Terms& terms, PathState& path, TermId condition);
// The condition, or `yes` or `no` if the guard plainly settles it.
TermId settled(Terms& terms, const PathState& path, TermId condition);

// Joins the paths that have done the same.
void merge_paths(Terms& terms, std::vector<PathState>& paths);

// Where an item may come to be, besides rooms and tiles. Knowing that keeps the terms for scope small.
struct Whereabouts {
  std::set<ItemId> holders;
  bool can_be_held = false;
  bool operator==(const Whereabouts&) const = default;
};
using AllWhereabouts = Table<ItemId, Whereabouts>;

// Turns the World's expressions into terms, as a path sees them.
class TermWriter {
 public:
  TermWriter(Model& model, const AllWhereabouts& whereabouts, std::optional<int> forced_face);

  // One term for each way that the dice can fall and that makes a difference. None if there are too many.
  std::map<TermId, Luck> outcomes(const PathState& path, ExprId id);
  TermId value(const PathState& path, ExprId id);  // of an expression without dice

  TermId read(const PathState& path, VarId id);
  void write(PathState& path, VarId id, TermId value);

  TermId in_reach(const PathState& path, ItemId item);
  TermId may_be_seen(ItemId item);

  bool notes_tested_locations = true;

 private:
  struct Facts;

  TermId equal(TermId a, TermId b);
  void note_test(ItemId item, TermId location);
  TermId about_item(const PathState& path, const Expr& expr);
  TermId about(const PathState& path, const Expr& expr, ItemId item);
  TermId is_dark(const PathState& path);
  template <class Make>
  TermId cached(const PathState& path, Op op, ItemId item, Make make);

  Model& model_;
  const World& world_;
  Terms& terms_;
  const AllWhereabouts& whereabouts_;
  std::optional<int> forced_face_;
  TellingSums telling_sums_;
  int nesting_ = 0;             // the most holders that can be around an item
  std::map<ExprId, int> sums_;  // of the dice in the expression that is being written
  std::map<std::pair<Op, ItemId>, TermId> scope_terms_;
};

}  // namespace faden::check
