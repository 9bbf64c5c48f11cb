#pragma once

#include <optional>
#include <string_view>

#include "engine/action.hpp"
#include "words/vocabulary.hpp"

// The lines that are no commands. Each function gives only what is on offer, and takes trimmed text.
namespace faden {

std::optional<Action> numbered_choice(const World& world, const State& state, std::string_view text);

// By its key, its name, or "#" and its name.
std::optional<Action> named_page(const World& world, const State& state, std::string_view text);

std::optional<Action> typed_answer(const World& world, const State& state, const Vocabulary& vocabulary,
                                   std::string_view text);

// The choice whose label is these words, or else the only one that begins with them.
std::optional<Action> worded_choice(const World& world, const State& state, const Vocabulary& vocabulary,
                                    std::string_view text);

std::optional<Action> other_answer(const World& world, const State& state);

}  // namespace faden
