#pragma once

#include <array>

#include "check/ratchet/guided/facts.hpp"
#include "engine/machine.hpp"

namespace faden::check::ratchet {

// Wires the World's programs into a circuit. An assignment adds a value and takes none away, so a test may
// come out either way once both are possible. Wherever this does not know, it says "may".
class RelaxedCode {
 public:
  RelaxedCode(const World& world, Circuit& circuit, Facts& facts, std::optional<int> forced_face);

  // What is certain when a program begins.
  struct Setting {
    std::optional<Nouns> nouns{};
    std::optional<PlaceId> place{};
    std::optional<Location> here{};
  };
  void add_program(Gate when, StmtId program, const Setting& setting, ExprId condition = ExprId::one);
  // The arrivals and the end of the turn, which are wired once for all moves.
  void add_shared_programs(Gate a_turn_may_pass);

  Gate may_be(bool truth, ExprId condition);
  Gate may_run(SiteId site) const { return sites_[site]; }

  // A measure of the time taken.
  std::size_t work() const { return work_; }

 private:
  struct Truth {
    Gate yes;
    Gate no;
  };

  // Gives the gate for control coming out at the end.
  Gate walk(Gate when, StmtId id);
  Gate walk_select(Gate when, const Stmt& stmt);
  void suppose(ExprId condition);
  void set_field(Gate when, const Stmt& stmt);
  void jump(Gate when, const Possible& targets);

  Truth truth_of(ExprId id);
  Possible values_of(ExprId id);
  std::optional<Number> known_value(VarId variable) const;
  Possible evaluate(const Expr& expr);
  Possible roll(const Expr& expr) const;
  Possible calculate(Op op, const Possible& a, const Possible& b);
  Possible compare(const ValueList& a, const ValueList& b);
  Possible darkness() const;
  Possible about_item(const Expr& expr, ItemId item);
  Possible lies_in(ItemId item, const Possible& where);
  static Possible as_values(Truth truth);

  // The values of `each(value)`, over all values.
  template <class Each>
  Possible for_all(const Possible& values, Each each);

  const World& world_;
  Circuit& circuit_;
  Facts& facts_;
  std::optional<int> forced_face_;
  Table<SiteId, Gate> sites_;
  Table<PlaceId, Gate> arrivals_;
  Gate end_of_turn_;
  std::size_t work_ = 0;

  Setting setting_;
  std::array<Possible, number(Local::count)> locals_;
  std::array<std::vector<Gate>, 3> leaving_;  // by Label
};

}  // namespace faden::check::ratchet
