#include "publish/map/targets.hpp"

namespace faden::publish {

Targets::Targets(const World& world) : world_(world), assignments_(world.variables.size()) {
  for (const StmtId id : world.code.stmts.ids()) {
    if (world.code[id].op == Do::assign) assignments_[VarId{world.code[id].subject}].push_back(id);
  }
}

std::set<PlaceId> Targets::of(StmtId jump) const {
  std::set<PlaceId> places;
  std::set<VarId> seen;
  collect(jump, world_.code[jump].a, places, seen);
  return places;
}

void Targets::collect(StmtId in, ExprId id, std::set<PlaceId>& places, std::set<VarId>& seen) const {
  const Code& code = world_.code;
  const Expr& expr = code[id];
  if (expr.op == Op::constant) {
    if (expr.value >= 0 && expr.value < world_.places.size()) places.insert(static_cast<PlaceId>(expr.value));
  } else if (expr.op == Op::choose) {
    collect(in, expr.b, places, seen);
    collect(in, expr.c, places, seen);
  } else if (expr.op == Op::local) {
    // Statements are numbered in the order of the source, so this finds the `let`.
    const auto binds = [&](StmtId other) {
      return code[other].op == Do::bind && code[other].subject == expr.value;
    };
    do in = StmtId{number(in) - 1};
    while (in != StmtId::nothing && !binds(in));
    if (in != StmtId::nothing) collect(in, code[in].a, places, seen);
  } else if (const auto variable = static_cast<VarId>(expr.value);
             expr.op == Op::variable && seen.insert(variable).second) {
    if (const Value first = world_.variables[variable].first; first >= 0) places.insert(PlaceId{first});
    for (const StmtId assignment : assignments_[variable])
      collect(assignment, code[assignment].a, places, seen);
  }
}

}  // namespace faden::publish
