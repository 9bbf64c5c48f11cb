#pragma once

#include "compile/scope.hpp"

// The state of switches, seats and vehicles, which lives in ordinary variables.
namespace faden::compiler {

void declare_switch(Compilation& c, ItemId item, bool starts_on);

// Once the traits are known: adds the variable and the verbs that they need.
void declare_props(Compilation& c);

// After `is`: `[not] on` or `off`. Nothing is read if something else follows.
std::optional<ExprId> read_switch_test(Compilation& c, Tokens& tokens, const Typed& item);
std::optional<StmtId> read_switch_change(Compilation& c, Tokens& tokens, const Typed& item);
// After `player in`, likewise.
std::optional<ExprId> read_seat_test(Compilation& c, Tokens& tokens, const Scope& scope);

// Whether the item is a switch in this position.
ExprId is_switched(Compilation& c, ExprId item, bool on);
StmtId set_switch(Compilation& c, ExprId item, bool on);

inline constexpr unsigned seat_traits = bit(Trait::seat) | bit(Trait::vehicle);
ExprId is_seated_in(Compilation& c, ExprId item);
ExprId is_seated(Compilation& c);
StmtId take_seat(Compilation& c, ExprId item);
// Says so. Without `vehicles_too`, a player in a vehicle stays there.
StmtId leave_seat(Compilation& c, bool vehicles_too);

// Lets vehicles follow the player, and ends a stay in a seat that is no longer there.
void settle_seats(Compilation& c);

}  // namespace faden::compiler
