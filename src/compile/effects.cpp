#include "compile/effects.hpp"

#include <fmt/core.h>

#include "compile/expressions.hpp"
#include "compile/followers.hpp"
#include "compile/operands.hpp"
#include "compile/props.hpp"
#include "compile/types.hpp"

namespace faden::compiler {
namespace {

StmtId change(Compilation& c, const Typed& noun, Field field, ExprId value) {
  if (const auto item = known_item(c, noun)) {
    let_change(c, *item, field);
  } else if (noun.present != ExprId::zero) {
    for (const ItemId any : c.world.items.ids()) let_change(c, any, field);
  }
  const StmtId set = c.code.set_field(noun.expr, field, value);
  return field == Field::location ? c.code.sequence({set, note_company(c, noun.expr)}) : set;
}

StmtId set_item_flag(Compilation& c, Tokens& tokens, const Scope& scope) {
  Builder& code = c.code;
  const Typed item = read_noun(c, tokens, scope);
  tokens.expect("is");
  if (const auto switching = read_switch_change(c, tokens, item)) return *switching;
  const auto [field, wanted] = read_item_flag(tokens);
  if (field != Field::location) return change(c, item, field, wanted ? ExprId::one : ExprId::zero);
  if (wanted) return change(c, item, field, code.constant(Location::worn));
  return code.branch(code.is(code.field(item.expr, field), Location::worn),
                     change(c, item, field, code.constant(Location::carried)));
}

Typed share_of_the_way(Compilation& c, Tokens& tokens, SourcePos pos, const Typed& old, bool upward,
                       const Typed& percent) {
  const auto fixed = [&](Number value) { return Typed{Type::number, c.code.constant(value), value, value}; };
  const Typed way = upward ? calculate(c, tokens, pos, Op::subtract, fixed(old.high), old)
                           : calculate(c, tokens, pos, Op::subtract, old, fixed(old.low));
  return calculate(c, tokens, pos, Op::divide, calculate(c, tokens, pos, Op::multiply, way, percent),
                   fixed(100));
}

StmtId read_destination(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& item) {
  Builder& code = c.code;
  const auto move_to = [&](ExprId location) { return change(c, item, Field::location, location); };
  tokens.expect("to");
  if (tokens.accept("player"))
    return code.branch(code.in_hands(item.expr), {}, move_to(code.constant(Location::carried)));
  if (tokens.accept("here")) return move_to(code.variable(c.world.player.here));
  if (tokens.accept("nowhere")) return move_to(code.constant(Location::nowhere));
  if (!sees_noun(c, tokens, scope) || sees_variable(c, tokens, scope))
    return move_to(code.property(Property::landing, read_place(c, tokens, scope)));
  const Typed holder = read_noun(c, tokens, scope);
  const ExprId inside = code.property(Property::inside, holder.expr);
  return code.branch(
      code.all({is_an_item(c, holder), code.negation(code.apply(Op::encloses, item.expr, inside))}),
      move_to(inside));
}

ExprId distance_to_player(Compilation& c, ExprId tile) {
  Builder& code = c.code;
  const auto along = [&](Property axis) {
    const ExprId a = code.property(axis, tile);
    const ExprId b = code.property(axis, code.variable(c.world.player.here));
    return code.apply(Op::maximum, code.apply(Op::subtract, a, b), code.apply(Op::subtract, b, a));
  };
  return code.apply(Op::add, along(Property::x), along(Property::y));
}

ExprId is_free_for(Compilation& c, ExprId item, ExprId tile) {
  Builder& code = c.code;
  std::vector<ExprId> occupants{code.equal(tile, code.variable(c.world.player.here))};
  for (const ItemId solid : items_with(c, Trait::solid))
    occupants.push_back(code.apply(Op::lies_in, code.constant(solid), tile));
  return code.negation(code.any({code.is(tile, Location::nowhere), is_barred_by_door(c, tile),
                                 code.all({code.has_trait(item, bit(Trait::solid)), code.any(occupants)})}));
}

}  // namespace

StmtId read_set(Compilation& c, Tokens& tokens, const Scope& scope) {
  if (sees_noun(c, tokens, scope) && !sees_variable(c, tokens, scope)) return set_item_flag(c, tokens, scope);
  const Token name = tokens.peek();
  if (find_let(scope, name.key) != nullptr && tokens.peek(1).key != ".")
    tokens.fail(name.pos, "what 'let' names cannot change", "declare a 'var' instead");
  const VariableChoice target = read_variable(c, tokens, scope);
  const Typed model = target.options.empty() ? Typed{} : value_of(c, *target.options.front().second);
  const Token sign = tokens.peek();
  const bool is_share = tokens.accept("%");
  const bool adds = tokens.accept(is_share ? "+" : "+=");
  const bool is_relative = adds || tokens.accept(is_share ? "-" : "-=");
  if (is_share && !is_relative) tokens.fail_expecting("'%+' or '%-'");
  if (!is_relative) tokens.expect("=");
  if (model.type == Type::text)
    tokens.fail(name.pos, "only the player can change a text variable", "write 'choice \"…\" asks NAME'");
  if (is_relative && model.type != Type::number && model.type != Type::unknown) {
    tokens.fail(sign.pos, fmt::format("'{}' needs a number", sign.key), "write '='");
  }
  const Typed value = read_value_like(c, tokens, scope, model);
  if (tokens.failed() || target.options.empty()) return {};
  std::vector<Case> cases;
  for (const auto& [item, symbol] : target.options) {
    const Typed old = is_relative ? value_of(c, *symbol) : Typed{};
    const Typed amount = is_share ? share_of_the_way(c, tokens, sign.pos, old, adds, value) : value;
    const Typed result =
        is_relative ? calculate(c, tokens, sign.pos, adds ? Op::add : Op::subtract, old, amount) : value;
    c.set_variables.insert(symbol->index);
    cases.push_back(
        {number(item), c.code.branch(value.present, c.code.assign(VarId{symbol->index}, result.expr))});
  }
  const bool is_plain = target.options.front().first == Noun::none || known_item(c, target.noun);
  return is_plain ? cases.front().body : c.code.select(target.noun.expr, std::move(cases));
}

StmtId read_move(Compilation& c, Tokens& tokens, const Scope& scope) {
  if (tokens.sees("player"))
    tokens.fail(tokens.peek().pos, "'move' is for items", "move the player with '-> PLACE'");
  return read_destination(c, tokens, scope, read_noun(c, tokens, scope));
}

StmtId read_walk(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Typed item = read_noun(c, tokens, scope);
  return as_walk(c, item.expr, read_destination(c, tokens, scope, item), free_local(scope));
}

StmtId as_walk(Compilation& c, ExprId item, StmtId move, Local spare) {
  constexpr int in_sight = -1;
  Builder& code = c.code;
  const ExprId is_seen = code.apply(Op::sees, item);
  const ExprId location = code.field(item, Field::location);
  const StmtId note = code.bind(spare, code.apply(Op::choose, is_seen, code.constant(in_sight), location));
  const ExprId origin = code.local(spare);
  const StmtId leaves = code.tell({Tell::walked, number(Message::walks_out)}, item, location);
  const StmtId arrives = code.tell({Tell::walked, number(Message::walks_in)}, item, origin);
  const StmtId report =
      code.branch(code.is(origin, in_sight), code.branch(is_seen, {}, leaves), code.branch(is_seen, arrives));
  return code.sequence({code.narrate(note), move, code.narrate(report)});
}

StmtId read_step(Compilation& c, Tokens& tokens, const Scope& scope) {
  static constexpr std::array<std::string_view, 5> ways{"north", "south", "east", "west", "toward"};
  Builder& code = c.code;
  const Typed item = read_noun(c, tokens, scope);
  const ExprId from = code.field(item.expr, Field::location);
  const int way = tokens.expect_one_of(ways, "a direction").value_or(0);
  if (ways[way] != "toward") {
    const ExprId tile = code.property(Property{number(Property::north) + way}, from);
    return code.branch(is_free_for(c, item.expr, tile), change(c, item, Field::location, tile));
  }
  tokens.expect("player");
  StmtId tries{};
  for (const Property direction : {Property::west, Property::south, Property::east, Property::north}) {
    const ExprId tile = code.property(direction, from);
    const ExprId is_nearer = code.apply(Op::less, distance_to_player(c, tile), distance_to_player(c, from));
    tries = code.branch(code.all({is_free_for(c, item.expr, tile), is_nearer}),
                        change(c, item, Field::location, tile), tries);
  }
  return code.branch(code.equal(code.property(Property::place, from), code.variable(c.world.player.place)),
                     tries);
}

StmtId close_page(Compilation& c) {
  const Player& player = c.world.player;
  return c.code.sequence({c.code.assign(player.page, c.code.constant(no_page)),
                          c.code.announce(Tell::resumed, c.code.variable(player.place))});
}

StmtId go_back(Compilation& c) {
  Builder& code = c.code;
  const Player& player = c.world.player;
  const ExprId here = code.variable(player.here);
  const StmtId leave_passage = code.branch(
      code.all({place_is(c, PlaceKind::passage), code.negation(code.is(here, Location::nowhere))}),
      code.sequence({code.assign(player.place, code.property(Property::place, here)),
                     code.announce(Tell::resumed, code.variable(player.place))}));
  return code.sequence(
      {code.branch(code.is(code.variable(player.page), no_page), leave_passage, close_page(c)),
       code.leave(Label::travel)});
}

Value& first_of(Compilation& c, ItemId item, Field field) {
  return c.world.variables[c.world.items[item].field(field)].first;
}

void let_change(Compilation& c, ItemId item, Field field) {
  c.world.variables[c.world.items[item].field(field)].high =
      field == Field::location ? location_count(c.world) - 1 : 1;
}

ExprId is_barred_by_door(Compilation& c, ExprId tile) {
  const ExprId door = c.code.property(Property::door, tile);
  return c.code.negation(c.code.any({c.code.is(door, Noun::none), c.code.field(door, Field::open)}));
}

std::vector<ItemId> items_with(const Compilation& c, Trait trait) {
  std::vector<ItemId> items;
  for (const ItemId item : c.world.items.ids()) {
    if (c.world.items[item].is(trait)) items.push_back(item);
  }
  return items;
}

Local free_local(const Scope& scope) {
  return Local{number(Local::first_let) + static_cast<int>(scope.lets.size())};
}

void add_gap(Compilation& c, RemarkKind kind, SourcePos pos, const std::string& owner,
             const std::string& text) {
  if (kind == RemarkKind::broken_link)
    c.world.remarks.push_back({kind, pos, text, fmt::format("there is no passage \"{}\"", text)});
  else
    c.world.remarks.push_back({kind, pos, owner, text});
}

}  // namespace faden::compiler
