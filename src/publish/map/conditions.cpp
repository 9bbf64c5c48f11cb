#include "publish/map/conditions.hpp"

#include <algorithm>

namespace faden::publish {

bool is_players_place(const World& world, ExprId expr) {
  return world.code[expr].op == Op::variable && world.code[expr].value == number(world.player.place);
}

bool is_local(const Expr& expr, Local local) { return expr.op == Op::local && expr.value == number(local); }

Split split_by_place(const World& world, ExprId condition) {
  const Expr& test = world.code[condition];
  if (test.op == Op::constant) return test.value != 0 ? Split{.fails = {}} : Split{.holds = {}};
  if (test.op == Op::equal && is_players_place(world, test.a) && world.code[test.b].op == Op::constant) {
    const PlaceSet there{{static_cast<PlaceId>(world.code[test.b].value)}};
    return {there, ~there};
  }
  if (test.op != Op::negation && test.op != Op::both && test.op != Op::either) return {};
  const Split a = split_by_place(world, test.a);
  if (test.op == Op::negation) return {a.fails, a.holds};
  const Split b = split_by_place(world, test.b);
  if (test.op == Op::both) return {a.holds & b.holds, a.fails | b.fails};
  return {a.holds | b.holds, a.fails & b.fails};
}

Dependence dependence_of(const World& world, ExprId expr) {
  const Expr& test = world.code[expr];
  if (test.op == Op::constant || is_players_place(world, expr)) return Dependence::move;
  if (is_local(test, Local::noun1) || is_local(test, Local::noun2)) return Dependence::nouns;
  if (test.op == Op::local)
    return test.value < number(Local::first_let) ? Dependence::move : Dependence::state;
  if (test.op < Op::add || test.op > Op::property) return Dependence::state;
  return std::max({dependence_of(world, test.a), dependence_of(world, test.b), dependence_of(world, test.c)});
}

}  // namespace faden::publish
