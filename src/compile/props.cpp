#include "compile/props.hpp"

#include <fmt/core.h>

#include "compile/effects.hpp"
#include "compile/hooks.hpp"
#include "compile/operands.hpp"
#include "world/walkable.hpp"

namespace faden::compiler {
namespace {

std::vector<ItemId> all_seats(const Compilation& c) {
  std::vector<ItemId> seats;
  for (const ItemId item : c.world.items.ids()) {
    if ((c.world.items[item].traits & seat_traits) != 0) seats.push_back(item);
  }
  return seats;
}

// Runs what `write` gives for the seat that the player is in.
template <class Write>
StmtId by_seat(Compilation& c, Write write) {
  if (!c.seat) return {};
  std::vector<Case> cases;
  for (const ItemId seat : all_seats(c))
    cases.push_back(
        {std::ssize(cases) + 1, write(c.code.constant(seat), c.world.items[seat].is(Trait::vehicle))});
  return c.code.select(c.code.variable(*c.seat), std::move(cases));
}

std::optional<bool> read_position(Compilation& c, Tokens& tokens, const Typed& item) {
  const bool is_negated = tokens.sees("not");
  const auto known = known_item(c, item);
  const bool may_be_switch =
      known ? c.items[*known].is_on.has_value() : !items_with(c, Trait::switch_).empty();
  if (may_be_switch) tokens.offer("on");
  const Token word = tokens.peek(is_negated ? 1 : 0);
  if (word.key != "on" && word.key != "off") return std::nullopt;
  if (is_negated) tokens.next();
  tokens.next();
  if (!may_be_switch)
    tokens.fail(word.pos, "only a switch is on or off", "give the item the trait 'switch'; a light 'is lit'");
  return (word.key == "on") != is_negated;
}

}  // namespace

void declare_switch(Compilation& c, ItemId item, bool starts_on) {
  if (c.items[item].is_on) return;  // Its own line wins over one that it copies.
  c.items[item].is_on = c.world.variables.add({.name = fmt::format("{}:on", c.world.items[item].name),
                                               .type = VarType::truth,
                                               .high = 1,
                                               .first = starts_on ? 1 : 0,
                                               .pos = c.world.items[item].pos});
}

void declare_props(Compilation& c) {
  if (!items_with(c, Trait::edible).empty()) hook_common_verb(c, "eat");
  if (!items_with(c, Trait::switch_).empty()) {
    hook_common_verb(c, "switch_on");
    hook_common_verb(c, "switch_off");
  }
  const std::vector<ItemId> seats = all_seats(c);
  if (seats.empty()) return;
  // A list, so that a save knows the seat by its name.
  Variable seat{.name = "player:in",
                .type = VarType::list,
                .pos = c.world.items[seats.front()].pos,
                .values = {"nowhere"}};
  for (const ItemId item : seats) seat.values.push_back(c.world.items[item].name);
  seat.high = static_cast<Value>(seats.size());
  c.seat = c.world.variables.add(std::move(seat));
  hook_common_verb(c, "enter");
  hook_common_verb(c, "exit");
}

std::optional<ExprId> read_switch_test(Compilation& c, Tokens& tokens, const Typed& item) {
  const auto on = read_position(c, tokens, item);
  return on ? std::optional(is_switched(c, item.expr, *on)) : std::nullopt;
}

std::optional<StmtId> read_switch_change(Compilation& c, Tokens& tokens, const Typed& item) {
  const auto on = read_position(c, tokens, item);
  return on ? std::optional(set_switch(c, item.expr, *on)) : std::nullopt;
}

std::optional<ExprId> read_seat_test(Compilation& c, Tokens& tokens, const Scope& scope) {
  if (!c.seat || !sees_noun(c, tokens, scope) || sees_variable(c, tokens, scope)) return std::nullopt;
  const Token name = tokens.peek();
  const Typed item = read_noun(c, tokens, scope);
  if (const auto known = known_item(c, item); known && (c.world.items[*known].traits & seat_traits) == 0) {
    tokens.fail(name.pos, fmt::format("the player cannot be in '{}'", name.text),
                "give it the trait 'seat' or 'vehicle'");
  }
  return is_seated_in(c, item.expr);
}

ExprId is_switched(Compilation& c, ExprId item, bool on) {
  std::vector<ExprId> tests;
  for (const ItemId id : items_with(c, Trait::switch_)) {
    const ExprId is_on = c.code.variable(*c.items[id].is_on);
    tests.push_back(c.code.all({c.code.is(item, id), on ? is_on : c.code.negation(is_on)}));
  }
  return c.code.any(tests);
}

StmtId set_switch(Compilation& c, ExprId item, bool on) {
  std::vector<StmtId> parts;
  for (const ItemId id : items_with(c, Trait::switch_))
    parts.push_back(c.code.branch(c.code.is(item, id),
                                  c.code.assign(*c.items[id].is_on, on ? ExprId::one : ExprId::zero)));
  return c.code.sequence(parts);
}

ExprId is_seated_in(Compilation& c, ExprId item) {
  std::vector<ExprId> tests;
  for (const ItemId seat : all_seats(c))
    tests.push_back(
        c.code.all({c.code.is(item, seat), c.code.is(c.code.variable(*c.seat), std::ssize(tests) + 1)}));
  return c.code.any(tests);
}

ExprId is_seated(Compilation& c) {
  return c.seat ? c.code.negation(c.code.is(c.code.variable(*c.seat), 0)) : ExprId::zero;
}

StmtId take_seat(Compilation& c, ExprId item) {
  std::vector<Case> cases;
  for (const ItemId seat : all_seats(c))
    cases.push_back({number(seat), c.code.assign(*c.seat, c.code.constant(std::ssize(cases) + 1))});
  return c.code.select(item, std::move(cases));
}

StmtId leave_seat(Compilation& c, bool vehicles_too) {
  return by_seat(c, [&](ExprId seat, bool is_vehicle) {
    if (is_vehicle && !vehicles_too) return StmtId::nothing;
    return c.code.sequence({c.code.assign(*c.seat, ExprId::zero), c.code.message(Message::exited, seat)});
  });
}

void settle_seats(Compilation& c) {
  if (!c.seat) return;
  Builder& code = c.code;
  const StmtId unseat = code.assign(*c.seat, ExprId::zero);
  const ExprId here = code.variable(c.world.player.here);
  const ExprId room = code.apply(Op::add, code.property(Property::place, here),
                                 code.constant(location_of(c.world, PlaceId{0})));
  // A rule may have moved the seat, or the player may have picked it up.
  const auto follow = [&](ExprId destination) {
    return by_seat(c, [&](ExprId seat, bool is_vehicle) {
      return code.branch(code.apply(Op::lies_in, seat, room),
                         is_vehicle ? code.set_field(seat, Field::location, destination) : StmtId::nothing,
                         unseat);
    });
  };
  const StmtId mention =
      code.narrate(by_seat(c, [&](ExprId seat, bool) { return code.message(Message::seated, seat); }));
  for (const PlaceId id : c.world.places.ids()) {
    Place& place = c.world.places[id];
    if (!is_walkable(place.kind)) continue;
    const StmtId travel = follow(code.constant(property(c.world, Property::landing, number(id))));
    const StmtId stay_behind =
        by_seat(c, [&](ExprId, bool is_vehicle) { return is_vehicle ? StmtId::nothing : unseat; });
    const ExprId stays = code.is(code.property(Property::place, here), id);
    place.arrival =
        code.sequence({code.branch(stays, {}, code.sequence({stay_behind, travel})), place.arrival});
    place.look = code.sequence({place.look, mention});
  }
  c.whenever.insert(c.whenever.begin(), follow(here));
}

}  // namespace faden::compiler
