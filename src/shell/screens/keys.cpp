#include "shell/screens/keys.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "base/unicode.hpp"

namespace faden::shell {

bool is_press(const Input& input, Key key) {
  const auto* press = std::get_if<Press>(&input);
  return press && press->button.key == key;
}

bool is_press(const Input& input, char32_t character) {
  return is_press(input, Key::character) &&
         to_lower(std::get_if<Press>(&input)->button.character) == character;
}

bool is_select(const Input& input) { return is_press(input, Key::enter) || is_press(input, U' '); }

std::optional<grid::Point> arrow_direction(const Button& button) {
  switch (button.key) {
    case Key::up: return grid::Point{0, -1};
    case Key::left: return grid::Point{-1, 0};
    case Key::down: return grid::Point{0, 1};
    case Key::right: return grid::Point{1, 0};
    default: return std::nullopt;
  }
}

std::optional<grid::Point> letter_direction(const Button& button, std::string_view keys) {
  constexpr std::array arrows{Key::up, Key::left, Key::down, Key::right};
  for (std::size_t index = 0; index < arrows.size() && button.key == Key::character; ++index) {
    if (to_lower(button.character) == static_cast<char32_t>(keys[index]))
      return arrow_direction({arrows[index]});
  }
  return std::nullopt;
}

std::optional<grid::Point> pressed_direction(const Input& input) {
  const auto* press = std::get_if<Press>(&input);
  if (!press) return std::nullopt;
  for (const std::string_view keys : {"wasd", "khjl"}) {
    if (const auto direction = letter_direction(press->button, keys)) return direction;
  }
  return arrow_direction(press->button);
}

grid::Point step_toward(grid::Point offset) {
  if (std::abs(offset.y) > std::abs(offset.x)) return {0, std::clamp(offset.y, -1, 1)};
  return {std::clamp(offset.x, -1, 1), 0};
}

int list_step(const Input& input) {
  if (is_press(input, Key::down) || is_press(input, U'j')) return 1;
  return is_press(input, Key::up) || is_press(input, U'k') ? -1 : 0;
}

}  // namespace faden::shell
