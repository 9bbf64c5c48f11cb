#include "check/usage.hpp"

#include <algorithm>

namespace faden::check {

namespace {

// Whether a test in the expression decides if dice are rolled, which a path has to foresee.
bool decides_on_dice(const Code& code, ExprId expr) {
  bool has_dice = false;
  bool has_test = false;
  for_each_operand(code, expr, [&](const Expr& operand) {
    has_dice = has_dice || operand.op == Op::roll;
    has_test = has_test || operand.op == Op::both || operand.op == Op::either || operand.op == Op::choose;
  });
  return has_dice && has_test;
}

}  // namespace

bool has_ending(const World& world) {
  return std::ranges::any_of(world.places,
                             [](const Place& place) { return place.kind == PlaceKind::ending; });
}

bool has_winning_ending(const World& world) {
  return std::ranges::any_of(world.places, [](const Place& place) { return place.outcome == Outcome::win; });
}

void for_each_operand(const Code& code, ExprId expr, const std::function<void(const Expr&)>& visit) {
  visit(code[expr]);
  for (const ExprId operand : {code[expr].a, code[expr].b, code[expr].c}) {
    if (operand != ExprId::zero) for_each_operand(code, operand, visit);
  }
}

void for_each_statement(const Code& code, StmtId stmt, const std::function<bool(StmtId)>& visit) {
  if (stmt == StmtId::nothing || code[stmt].op == Do::narrate || !visit(stmt)) return;
  for_each_statement(code, code[stmt].body, visit);
  for (const Case& part : code[stmt].cases) for_each_statement(code, part.body, visit);
  for_each_statement(code, code[stmt].otherwise, visit);
}

std::vector<StmtId> all_programs(const World& world) {
  std::vector<StmtId> programs{world.opening, world.open_page};
  for (const Verb& verb : world.verbs) programs.push_back(verb.program);
  for (const Choice& choice : world.choices) programs.push_back(choice.program);
  for (const Place& place : world.places) programs.push_back(place.arrival);
  return programs;
}

Table<VarId, bool> relevant_variables(const World& world) {
  Table<VarId, bool> relevant(world.variables.size());
  Table<VarId, std::vector<ExprId>> assigned(world.variables.size());
  std::vector<ExprId> read{world.dead_ends_allowed};
  for (const Claim& claim : world.claims) read.push_back(claim.condition);
  for (const Choice& choice : world.choices) read.push_back(choice.offered);
  for (const Verb& verb : world.verbs) read.push_back(verb.offered);
  for (const Place& place : world.places) read.push_back(place.dark);
  Table<StmtId, bool> is_seen(world.code.stmts.size());
  for (const StmtId program : all_programs(world)) {
    for_each_statement(world.code, program, [&](StmtId id) {
      if (is_seen[id]) return false;
      is_seen[id] = true;
      const Stmt& stmt = world.code[id];
      if (stmt.op == Do::assign && !decides_on_dice(world.code, stmt.a))
        assigned[VarId{stmt.subject}].push_back(stmt.a);
      else
        read.insert(read.end(), {stmt.a, stmt.b});
      return true;
    });
  }
  const auto mark = [&](VarId variable) {
    if (relevant[variable]) return;
    relevant[variable] = true;
    read.insert(read.end(), assigned[variable].begin(), assigned[variable].end());
  };
  const Player& player = world.player;
  for (const VarId variable : {player.place, player.here, player.page, player.gave_up}) mark(variable);
  for (const VarId variable : world.variables.ids()) {
    if (world.variables[variable].role == VarRole::item_field) mark(variable);
  }
  while (!read.empty()) {
    const ExprId expr = read.back();
    read.pop_back();
    for_each_operand(world.code, expr, [&](const Expr& operand) {
      if (operand.op == Op::variable) mark(static_cast<VarId>(operand.value));
    });
  }
  return relevant;
}

}  // namespace faden::check
