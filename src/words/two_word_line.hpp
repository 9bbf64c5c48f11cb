#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/action.hpp"

// Reads the lines of a story that has `World::two_words`.
namespace faden {

// Nothing if the verb is unknown, or the line may be one of the engine's own commands.
std::optional<Action> read_two_words(const World& world, const State& state, std::string_view line);

// As typed, for `Game::step`.
std::string second_word(std::string_view line);

}  // namespace faden
