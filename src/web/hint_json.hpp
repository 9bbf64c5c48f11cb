#pragma once

#include <nlohmann/json_fwd.hpp>

#include "shell/hint.hpp"

// What passes between the page's module and that of its hints, which have compiled the same story.
namespace faden::web {

// With as much of its history as a hint would have the player take back.
nlohmann::json game_as_json(Game game);
Game game_from_json(const World& world, const nlohmann::json& states);

nlohmann::json hint_as_json(const Hint& hint);
Hint hint_from_json(const nlohmann::json& hint);

}  // namespace faden::web
