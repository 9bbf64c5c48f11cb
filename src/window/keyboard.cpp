#include "window/keyboard.hpp"

#include <algorithm>
#include <string>

namespace faden::front {
namespace {

std::optional<shell::Button> button_of(const SDL_Keysym& key) {
  using enum shell::Key;
  switch (key.sym) {
    case SDLK_UP: return {{up}};
    case SDLK_DOWN: return {{down}};
    case SDLK_LEFT: return {{left}};
    case SDLK_RIGHT: return {{right}};
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return {{enter}};
    case SDLK_ESCAPE: return {{escape}};
    case SDLK_BACKSPACE: return {{backspace}};
    case SDLK_DELETE: return {{erase}};
    case SDLK_TAB: return {{(key.mod & KMOD_SHIFT) != 0 ? back_tab : tab}};
    case SDLK_HOME: return {{home}};
    case SDLK_END: return {{end}};
    case SDLK_F10: return {{f10}};
    default: break;
  }
  if (key.sym >= SDLK_KP_1 && key.sym <= SDLK_KP_9) return {{character, U'1' + (key.sym - SDLK_KP_1)}};
  if ((key.sym & SDLK_SCANCODE_MASK) != 0) return std::nullopt;
  return {{character, static_cast<char32_t>(key.sym)}};
}

Typed clipboard_line() {
  const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
  std::string line = text ? text.get() : "";
  line.resize(std::min<std::size_t>(line.find_first_of("\r\n"), line.size()));
  return {line};
}

}  // namespace

void report_key(const SDL_KeyboardEvent& key, std::vector<Event>& events) {
  const SDL_Keycode code = key.keysym.sym;
  const bool is_down = key.state == SDL_PRESSED;
  const auto button = button_of(key.keysym);
  if (button && key.repeat == 0) events.emplace_back(shell::Input(shell::Hold{*button, is_down}));
  if (!is_down || (key.keysym.mod & KMOD_ALT) != 0) return;

  const bool is_control_letter = (key.keysym.mod & KMOD_CTRL) != 0 && code >= SDLK_a && code <= SDLK_z;
  if (code == SDLK_PAGEUP || code == SDLK_PAGEDOWN) {
    events.emplace_back(Scroll{.pages = code == SDLK_PAGEUP ? -1 : 1});
  } else if (is_control_letter && code == SDLK_v) {
    events.emplace_back(clipboard_line());
  } else if (is_control_letter) {
    events.emplace_back(shell::Input(shell::Press{{.character = static_cast<char32_t>(code - SDLK_a + 1)}}));
  } else if (button && button->key != shell::Key::character) {
    events.emplace_back(shell::Input(shell::Press{*button, true, key.repeat != 0}));
  }
}

}  // namespace faden::front
