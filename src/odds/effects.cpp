#include "odds/effects.hpp"

#include <algorithm>

#include "check/usage.hpp"

namespace faden::odds {
namespace {

void keep_common(Variables& variables, const Variables& others) {
  std::erase_if(variables, [&](VarId id) { return !others.contains(id); });
}

// Adds all but the writes of a part that runs once these variables have been written.
void include(Effects& whole, const Effects& part, const Variables& written) {
  std::ranges::set_difference(part.reads, written, std::inserter(whole.reads, whole.reads.end()));
  for (auto [destination, on_the_way] : part.exits) {
    on_the_way.insert(written.begin(), written.end());
    const auto [entry, is_new] = whole.exits.try_emplace(destination, on_the_way);
    if (!is_new) keep_common(entry->second, on_the_way);
  }
  whole.may_break_off = whole.may_break_off || part.may_break_off;
  whole.matters = whole.matters || part.matters;
}

}  // namespace

EffectFinder::EffectFinder(const World& world)
    : world_(world), relevant_(check::relevant_variables(world)), known_(world.code.stmts.size()) {
  looks_at_any_item_ = std::ranges::any_of(world.items, [&](const Item& item) {
    return holder_at(world, Location{world.variables[item.field(Field::location)].first}) != Noun::none;
  });
}

const Effects& EffectFinder::of(StmtId id) {
  if (!known_[id]) known_[id] = id == StmtId::nothing ? Effects{} : find(world_.code[id]);
  return *known_[id];
}

const Item* EffectFinder::named_item(ExprId noun) const {
  const Expr& expr = world_.code[noun];
  return expr.op == Op::constant && is_item(world_, expr.value)
             ? &world_.items[static_cast<ItemId>(expr.value)]
             : nullptr;
}

void EffectFinder::add_reads(ExprId id, Variables& reads) {
  check::for_each_operand(world_.code, id, [&](const Expr& expr) {
    if (expr.op == Op::variable) reads.insert(static_cast<VarId>(expr.value));
    if (expr.op < Op::field) return;
    const Item* item = expr.op == Op::field || expr.op == Op::has ? named_item(expr.a) : nullptr;
    if (item != nullptr)
      reads.insert(item->field(expr.op == Op::has ? Field::location : static_cast<Field>(expr.value)));
    else
      looks_at_any_item_ = true;
  });
}

Destination EffectFinder::destination_of(ExprId place, Destination::Kind if_constant) const {
  using enum Destination::Kind;
  const Expr& expr = world_.code[place];
  if (expr.op == Op::constant) return {if_constant, static_cast<PlaceId>(expr.value)};
  if (expr.op == Op::local && expr.value == number(Local::noun1)) return {any_page};
  const bool is_back = expr.op == Op::property && expr.value == number(Property::place);
  return {is_back && if_constant == prompt ? any_room : anywhere};
}

Effects EffectFinder::of_write(VarId variable, ExprId value) {
  if (!relevant_[variable]) return {};
  Effects effects{.writes = {variable}, .matters = true};
  add_reads(value, effects.reads);
  if (variable == world_.player.place) effects.exits[destination_of(value, Destination::Kind::prompt)];
  const Expr& expr = world_.code[value];
  if (world_.variables[variable].role == VarRole::item_field &&
      world_.variables[variable].type == VarType::location &&
      (expr.op != Op::constant || holder_at(world_, static_cast<Location>(expr.value)) != Noun::none))
    looks_at_any_item_ = true;
  return effects;
}

Effects EffectFinder::of_sequence(const Stmt& stmt) {
  Effects whole;
  Variables written;
  for (const Case& step : stmt.cases) {
    const Effects& part = of(step.body);
    if (!whole.may_break_off) whole.writes.insert(part.writes.begin(), part.writes.end());
    include(whole, part, written);
    written.insert(part.writes.begin(), part.writes.end());
  }
  return whole;
}

Effects EffectFinder::of_branches(const Stmt& stmt) {
  Effects whole = of(stmt.otherwise);
  const auto add_arm = [&](StmtId arm) {
    include(whole, of(arm), {});
    keep_common(whole.writes, of(arm).writes);
  };
  if (stmt.op == Do::branch) add_arm(stmt.body);
  for (const Case& arm : stmt.cases) add_arm(arm.body);
  if (whole.matters) add_reads(stmt.a, whole.reads);
  return whole;
}

Effects EffectFinder::find(const Stmt& stmt) {
  Effects effects{.may_break_off = stmt.op == Do::leave || stmt.op == Do::jump, .matters = true};
  switch (stmt.op) {
    case Do::narrate:
    case Do::tell: return {};
    case Do::sequence: return of_sequence(stmt);
    case Do::branch:
    case Do::select: return of_branches(stmt);
    case Do::assign: return of_write(VarId{stmt.subject}, stmt.a);
    case Do::block:
    case Do::travel: return of(stmt.body);
    case Do::site:
      effects = of(stmt.body);
      effects.matters = effects.matters || world_.sites[SiteId{stmt.subject}].kind == SiteKind::gap;
      return effects;
    case Do::set_field:
      if (const Item* item = named_item(stmt.b)) return of_write(item->field(Field{stmt.subject}), stmt.a);
      looks_at_any_item_ = true;
      add_reads(stmt.b, effects.reads);
      break;
    case Do::jump: effects.exits[destination_of(stmt.a, Destination::Kind::arrival)]; break;
    case Do::bind:
    case Do::leave: break;
  }
  add_reads(stmt.a, effects.reads);
  return effects;
}

}  // namespace faden::odds
