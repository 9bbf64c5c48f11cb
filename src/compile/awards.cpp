#include "compile/awards.hpp"

#include "compile/limits.hpp"
#include "compile/statements.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {

void declare_score(Compilation& c) {
  const Line* award = nullptr;
  for_each_line(c, [&](const Line& line) {
    if (award == nullptr && keyword_of(line) == "award") award = &line;
  });
  if (award == nullptr) return;
  if (const Symbol* own = find_symbol(c.names, "score")) {
    if (own->kind == NameKind::variable && c.world.variables[VarId{own->index}].type == VarType::number)
      c.world.score = VarId{own->index};
  } else {
    c.world.score = c.world.variables.add({.name = "score", .high = limits::value, .pos = award->pos});
    c.names["score"] = {NameKind::variable, number(*c.world.score), {}, "score"};
  }
  if (c.world.score) c.read_variables.insert(number(*c.world.score));
}

StmtId read_award(Compilation& c, const Line& line, Tokens& tokens, const Scope& scope) {
  Builder& code = c.code;
  const Number points = tokens.expect_integer("the points", 1, limits::value);
  if (!c.world.score) {
    tokens.fail(line.pos, "'award' adds to 'score', but that is no number here", "rename your own 'score'");
    return {};
  }
  const VarId given = hidden_variable(c, line, scope, VarRole::once, line.text, 1);
  if (!scope.lacks_caller) c.awards[given] = points;
  const auto add = [&](ExprId amount) {
    return code.assign(*c.world.score, code.apply(Op::add, code.variable(*c.world.score), amount));
  };
  const StmtId note = code.assign(given, ExprId::one);
  // A printed book needs the test spelled out.
  if (!has_walkable_place(c.world))
    return code.branch(code.variable(given), {}, code.sequence({note, add(code.constant(points))}));
  // Without a branch only the score depends on the flag, so `check` can leave out both.
  return code.sequence(
      {add(code.apply(Op::choose, code.variable(given), ExprId::zero, code.constant(points))), note});
}

void settle_score(Compilation& c) {
  const bool is_built_in = c.world.score && c.names.at("score").pos.line == 0;
  if (!is_built_in) return;
  Number sum = 0;
  for (const auto& [given, points] : c.awards) sum += points;
  c.world.variables[*c.world.score].high = static_cast<Value>(std::min<Number>(sum, limits::value));
}

}  // namespace faden::compiler
