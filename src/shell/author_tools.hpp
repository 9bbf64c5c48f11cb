#pragma once

#include <array>
#include <string>
#include <string_view>

#include "engine/event.hpp"
#include "engine/state.hpp"

// What an author uses to get about in a story, and to see why it does what it does.
namespace faden::author {

inline constexpr std::array<std::pair<std::string_view, Field>, 3> item_flags{
    {{"open", Field::open}, {"locked", Field::locked}, {"lit", Field::lit}}};

inline constexpr std::string_view overview =
    "For authors: @goto PLACE, @set gold = 3, @give ITEM, @state, @why (the rules that the last move tried), "
    "@roll 4 6 (the next dice).";

Result<PlaceId> find_place(const World& world, std::string_view name);

// `assignment` is "gold = 3", "gold += 1", "gold 3" or "lamp is not lit".
Result<State> set(const World& world, State state, std::string_view assignment);

Result<State> give(const World& world, State state, std::string_view item_name);

// The place, the variables and the items, one a line.
std::string describe_state(const World& world, const State& state);

// What ran in this move and which rules did not fit, one a line.
std::string explain_move(const World& world, const Events& events);

}  // namespace faden::author
