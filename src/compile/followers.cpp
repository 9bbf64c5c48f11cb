#include "compile/followers.hpp"

#include <algorithm>

#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

constexpr std::string_view flag_suffix = ".follows";

bool follows(const Compilation& c, ItemId id) {
  return std::ranges::any_of(c.items[id].lineage, [](const Line* ancestor) {
    return std::ranges::any_of(ancestor->block,
                               [](const Line& line) { return keyword_of(line) == "follows"; });
  });
}

bool is_flag(const Variable& variable) {
  return variable.role == VarRole::system && variable.name.ends_with(flag_suffix);
}

VarId flag_of(const Compilation& c, ItemId id) {
  const std::string name = c.world.items[id].name + std::string(flag_suffix);
  const auto is_it = [&](const Variable& variable) { return is_flag(variable) && variable.name == name; };
  return static_cast<VarId>(std::ranges::find_if(c.world.variables, is_it) - c.world.variables.begin());
}

// Places and tiles come after all other locations.
ExprId first_place(Compilation& c) { return c.code.constant(location_of(c.world, PlaceId{0})); }

ExprId is_in_players_place(Compilation& c, ItemId id) {
  Builder& code = c.code;
  const ExprId place = code.property(Property::place, code.variable(c.world.player.here));
  return code.all({code.apply(Op::greater, place, code.constant(-1)),
                   code.apply(Op::lies_in, code.constant(id), code.apply(Op::add, place, first_place(c)))});
}

StmtId note(Compilation& c, ItemId id) {
  if (!follows(c, id) || !has_walkable_place(c.world)) return {};
  return c.code.assign(flag_of(c, id), is_in_players_place(c, id));
}

}  // namespace

void declare_followers(Compilation& c) {
  for (const ItemId id : c.world.items.ids()) {
    if (!follows(c, id)) continue;
    c.world.variables.add({.name = c.world.items[id].name + std::string(flag_suffix),
                           .role = VarRole::system,
                           .type = VarType::truth,
                           .high = 1});
  }
}

ExprId is_left_behind(Compilation& c, ItemId follower) {
  if (!has_walkable_place(c.world)) return ExprId::zero;
  Builder& code = c.code;
  const ExprId location = code.variable(c.world.items[follower].field(Field::location));
  return code.all({code.variable(flag_of(c, follower)), code.negation(is_in_players_place(c, follower)),
                   code.negation(code.apply(Op::less, location, first_place(c)))});
}

StmtId note_company(Compilation& c, ExprId noun) {
  if (const Expr expr = c.world.code[noun]; expr.op == Op::constant)
    return is_item(c.world, expr.value) ? note(c, static_cast<ItemId>(expr.value)) : StmtId::nothing;
  if (std::ranges::none_of(c.world.variables, is_flag)) return {};
  std::vector<Case> cases;
  for (const ItemId id : c.world.items.ids()) cases.push_back({number(id), note(c, id)});
  return c.code.select(noun, std::move(cases));
}

StmtId note_all_company(Compilation& c) {
  std::vector<StmtId> notes;
  for (const ItemId id : c.world.items.ids()) notes.push_back(note(c, id));
  return c.code.sequence(notes);
}

}  // namespace faden::compiler
