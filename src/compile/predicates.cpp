#include "compile/predicates.hpp"

#include <fmt/core.h>

#include "compile/company.hpp"
#include "compile/definitions.hpp"
#include "compile/kinds.hpp"
#include "compile/operands.hpp"
#include "compile/props.hpp"

namespace faden::compiler {
namespace {

// Reads a place or a region, and gives whether `test` holds for that place or for one of that region's.
template <class Test>
ExprId read_place_test(Compilation& c, Tokens& tokens, const Scope& scope, Test test) {
  const std::vector<PlaceId>* region = accept_region(c, tokens);
  if (region == nullptr) return test(read_place(c, tokens, scope));
  std::vector<ExprId> tests;
  for (const PlaceId place : *region) tests.push_back(test(c.code.constant(place)));
  return c.code.any(tests);
}

// After `is`: `[not] KIND`.
std::optional<ExprId> read_kind_test(Compilation& c, Tokens& tokens, const Typed& item) {
  Tokens ahead = tokens;
  const bool wanted = !ahead.accept("not");
  const auto kind = accept_kind(c, ahead);
  if (!kind) return std::nullopt;
  tokens = ahead;
  const ExprId holds = is_one_of(c, item.expr, *kind);
  return wanted ? holds : c.code.all({item.present, c.code.negation(holds)});
}

ExprId read_whereabouts(Compilation& c, Tokens& tokens, const Scope& scope, ExprId item) {
  const auto at = [&](ExprId location) { return c.code.apply(Op::lies_in, item, location); };
  if (tokens.accept("player")) return c.code.in_hands(item);
  if (tokens.accept("here")) return at(c.code.variable(c.world.player.here));
  if (tokens.accept("nowhere")) return at(c.code.constant(Location::nowhere));
  if (sees_noun(c, tokens, scope) && !sees_variable(c, tokens, scope)) {
    const Typed holder = read_noun(c, tokens, scope);
    return c.code.all({is_an_item(c, holder), at(c.code.property(Property::inside, holder.expr))});
  }
  return read_place_test(c, tokens, scope, [&](ExprId place) {
    return at(c.code.apply(Op::add, place, c.code.constant(location_of(c.world, PlaceId{0}))));
  });
}

ExprId read_company(Compilation& c, Tokens& tokens, const Scope& scope, std::optional<ExprId> first) {
  const SourcePos pos = tokens.peek().pos;
  const auto second =
      tokens.accept("player") ? std::nullopt : std::optional(read_noun(c, tokens, scope).expr);
  // It grows with the number of items that can hold others.
  const int size = c.world.code.exprs.size();
  const ExprId holds = are_together(c, first, second);
  if (!may_copy(c, c.world.code.exprs.size() - size, pos)) tokens.give_up();
  return holds;
}

// Reads a glyph in quotes, and gives whether this location is a tile that has it.
ExprId read_glyph_test(Compilation& c, Tokens& tokens, ExprId location) {
  const SourcePos pos = tokens.peek().pos;
  const std::string glyph = tokens.expect_plain_string("a glyph");
  const ExprId kind = c.code.property(Property::tile_kind, location);
  std::vector<ExprId> tests;
  for (int index = 0; index < std::ssize(c.world.tile_kinds); ++index) {
    if (c.world.tile_kinds[index].glyph == glyph) tests.push_back(c.code.is(kind, index));
  }
  if (tests.empty())
    tokens.fail(pos, fmt::format("no map has the glyph \"{}\"", glyph), "write it in a map's row");
  return c.code.any(tests);
}

}  // namespace

std::optional<ExprId> read_item_test(Compilation& c, Tokens& tokens, const Scope& scope, const Typed& item) {
  if (tokens.accept("in")) return read_whereabouts(c, tokens, scope, item.expr);
  if (tokens.may_take("at") && tokens.peek(1).kind == Token::Kind::string) {
    tokens.next();
    return read_glyph_test(c, tokens, c.code.field(item.expr, Field::location));
  }
  if (tokens.accept("with")) return read_company(c, tokens, scope, item.expr);
  if (!tokens.accept("is")) return std::nullopt;
  if (const auto holds = read_switch_test(c, tokens, item)) return holds;
  if (const auto holds = read_kind_test(c, tokens, item)) return holds;
  const auto [field, wanted] = read_item_flag(tokens);
  ExprId holds = c.code.field(item.expr, field);
  if (field == Field::location) holds = c.code.is(holds, Location::worn);
  return wanted ? holds : c.code.all({is_an_item(c, item), c.code.negation(holds)});
}

std::optional<ExprId> read_player_test(Compilation& c, Tokens& tokens, const Scope& scope) {
  const Token token = tokens.peek();
  if ((token.key == "dark" || token.key == "sees") && !scope.no_sight.empty()) {
    tokens.fail(token.pos, fmt::format("'{}' cannot be used in {}", token.key, scope.no_sight),
                "test 'has' or 'is lit' instead");
  }
  if (tokens.accept("dark")) return c.code.apply(Op::dark);
  if (tokens.accept("sees")) return c.code.apply(Op::sees, read_noun(c, tokens, scope).expr);
  if (tokens.accept("has")) return c.code.apply(Op::has, read_noun(c, tokens, scope).expr);
  if (tokens.accept("visited")) {
    const SourcePos pos = tokens.peek().pos;
    const ExprId place = find_let(scope, tokens.peek().key) != nullptr
                             ? read_place(c, tokens, scope)
                             : c.code.constant(expect_place(c, tokens).value_or(PlaceId{}));
    if (c.world.code[place].op != Op::constant)
      tokens.fail(pos, "'visited' needs a place that is named outright");
    if (tokens.failed() || c.world.places.empty()) return ExprId::zero;
    const VarId visited = c.world.places[static_cast<PlaceId>(c.world.code[place].value)].visited;
    c.world.variables[visited].is_fact = true;
    return c.code.variable(visited);
  }
  if (!tokens.accept("player")) return std::nullopt;
  if (tokens.accept("at")) {
    return c.code.all(
        {place_is(c, PlaceKind::map), read_glyph_test(c, tokens, c.code.variable(c.world.player.here))});
  }
  if (tokens.accept("with")) return read_company(c, tokens, scope, std::nullopt);
  if (tokens.sees("has"))
    tokens.fail(tokens.peek().pos, "'has' is always said of the player", "leave out 'player'");
  tokens.expect("in");
  if (const auto holds = read_seat_test(c, tokens, scope)) return holds;
  return read_place_test(c, tokens, scope, [&](ExprId place) {
    return c.code.equal(c.code.variable(c.world.player.place), place);
  });
}

}  // namespace faden::compiler
