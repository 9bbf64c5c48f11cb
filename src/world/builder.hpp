#pragma once

#include <span>
#include <string>
#include <vector>

#include "world/world.hpp"

namespace faden {

// Adds expressions and statements to a World's code, and folds what is constant.
class Builder {
 public:
  explicit Builder(Code& code);

  ExprId constant(Number value);
  template <class Id>
    requires std::is_enum_v<Id>
  ExprId constant(Id id) {
    return constant(Number{number(id)});
  }
  ExprId variable(VarId variable);
  ExprId local(Local local);
  ExprId roll(int count, int sides);
  // Any operator that needs no `value`.
  ExprId apply(Op op, ExprId a = {}, ExprId b = {}, ExprId c = {});
  ExprId property(Property which, ExprId of);
  ExprId field(ExprId item, Field which);

  ExprId equal(ExprId a, ExprId b) { return apply(Op::equal, a, b); }
  template <class Id>
  ExprId is(ExprId a, Id value) {
    return equal(a, constant(value));
  }
  ExprId negation(ExprId a) { return apply(Op::negation, a); }
  // Joins all operands with this operator.
  ExprId fold(Op op, std::span<const ExprId> operands);
  ExprId all(const std::vector<ExprId>& conditions) { return fold(Op::both, conditions); }
  ExprId any(const std::vector<ExprId>& conditions) { return fold(Op::either, conditions); }
  ExprId has_trait(ExprId item, unsigned bits);
  ExprId in_hands(ExprId item);

  StmtId sequence(const std::vector<StmtId>& parts);
  StmtId branch(ExprId condition, StmtId body, StmtId otherwise = {});
  StmtId select(ExprId key, std::vector<Case> cases, StmtId otherwise = {});
  StmtId assign(VarId variable, ExprId value);
  StmtId set_field(ExprId item, Field which, ExprId value);
  StmtId bind(Local local, ExprId value);
  StmtId block(Label label, StmtId body);
  StmtId leave(Label label);
  StmtId jump(ExprId place, SiteId site);
  StmtId travel(StmtId body);
  StmtId site(SiteId site, StmtId body);
  StmtId narrate(StmtId body);

  // These two belong inside `narrate`.
  StmtId tell(Telling telling, ExprId a = {}, ExprId b = {});
  StmtId tell_text(std::string words, SourcePos pos, Style style = {});
  // The free text that was typed for this noun, if it is `noun1` or `noun2`.
  StmtId tell_typed(ExprId noun, Style style);

  // These are whole narrations.
  StmtId announce(Tell what, ExprId a = {}) { return narrate(tell({what}, a)); }
  StmtId message(Message message, std::optional<ExprId> item = {}, std::optional<ExprId> other = {});

 private:
  StmtId wrap(Do op, int subject, StmtId body);

  Code& code_;
};

}  // namespace faden
