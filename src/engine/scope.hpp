#pragma once

#include <vector>

#include "engine/state.hpp"

// What the player has, can reach and can see.
namespace faden {

// Directly in that place or item. A map stands for any of its tiles.
bool lies_in(const World& world, const State& state, ItemId item, Location location);
bool encloses(const World& world, const State& state, ItemId item, Location location);

// Whether what is in this item is out of reach and sight.
bool is_closed(const World& world, const State& state, ItemId item);

bool has(const World& world, const State& state, ItemId item);
int hand_count(const World& world, const State& state);
bool is_dark(const World& world, const State& state);
bool in_reach(const World& world, const State& state, ItemId item);
bool sees(const World& world, const State& state, ItemId item);

// Fills `items`, whose memory a search can use again.
void collect_in_reach(const World& world, const State& state, std::vector<ItemId>& items);
std::vector<ItemId> items_in_hands(const World& world, const State& state);
// Seen and not had, scenery included.
std::vector<ItemId> items_in_sight(const World& world, const State& state);
// Directly in or on it.
std::vector<ItemId> contents_of(const World& world, const State& state, ItemId holder);

// A room's exits, or the steps that the map allows. A passage, page or ending has none.
std::vector<Direction> exits_of(const World& world, const State& state);

// The tiles in the player's sight, and the walls that border them, up to `explored_radius` away.
inline constexpr int explored_radius = 64;
std::vector<Location> tiles_in_view(const World& world, const State& state);

}  // namespace faden
