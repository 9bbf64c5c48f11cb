#pragma once

#include "publish/map/place_set.hpp"

// What can be told of a condition without a state.
namespace faden::publish {

// The player's places in which it may hold, and those in which it may fail.
struct Split {
  PlaceSet holds = PlaceSet::all();
  PlaceSet fails = PlaceSet::all();
};
Split split_by_place(const World& world, ExprId condition);

// Each includes those before it.
enum class Dependence : std::uint8_t {
  move,   // the player's place, and how far the move has got
  nouns,  // what the player typed
  state,  // anything else, and dice
};
Dependence dependence_of(const World& world, ExprId expr);

bool is_players_place(const World& world, ExprId expr);
bool is_local(const Expr& expr, Local local);

}  // namespace faden::publish
