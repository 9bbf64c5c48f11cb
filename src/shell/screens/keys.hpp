#pragma once

#include <optional>

#include "shell/input.hpp"

namespace faden::shell {

bool is_press(const Input& input, Key key);
// Of a letter in either case. Give it in lower case.
bool is_press(const Input& input, char32_t character);

// Enter or Space.
bool is_select(const Input& input);

std::optional<grid::Point> arrow_direction(const Button& button);

// `keys` are the characters for up, left, down and right, as in "wasd".
std::optional<grid::Point> letter_direction(const Button& button, std::string_view keys);

// For games in turns: arrows, WASD or HJKL.
std::optional<grid::Point> pressed_direction(const Input& input);

// The straight step that comes nearest to this offset. None for none.
grid::Point step_toward(grid::Point offset);

// The way that ↓ or j, and ↑ or k, move through a list: 1, -1, or else 0.
int list_step(const Input& input);

// Counts round.
constexpr int wrapped(int index, int count) { return (index % count + count) % count; }

}  // namespace faden::shell
