#include "window/pads.hpp"

#include <algorithm>
#include <array>

namespace faden::front {
namespace {

struct Binding {
  SDL_GameControllerButton button;
  int plain_button;  // on a joystick of unknown layout, where the hat stands for the directions
  Uint8 hat;
  std::optional<shell::Key> key;
  int pages = 0;
};

constexpr std::size_t direction_count = 4;
constexpr std::array<Binding, 12> bindings{{
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, -1, SDL_HAT_LEFT, shell::Key::left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, -1, SDL_HAT_RIGHT, shell::Key::right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, -1, SDL_HAT_UP, shell::Key::up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, -1, SDL_HAT_DOWN, shell::Key::down},
    {SDL_CONTROLLER_BUTTON_A, 0, 0, shell::Key::enter},
    {SDL_CONTROLLER_BUTTON_B, 1, 0, shell::Key::escape},
    {SDL_CONTROLLER_BUTTON_X, 2, 0, shell::Key::tab},
    {SDL_CONTROLLER_BUTTON_Y, 3, 0, shell::Key::end},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 4, 0, std::nullopt, -1},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, 5, 0, std::nullopt, 1},
    {SDL_CONTROLLER_BUTTON_BACK, 6, 0, shell::Key::home},
    {SDL_CONTROLLER_BUTTON_START, 7, 0, shell::Key::f10},
}};

constexpr Uint64 first_repeat = 350;
constexpr Uint64 later_repeats = 130;

}  // namespace

void Pads::handle(const SDL_Event& event) {
  if (event.type == SDL_JOYDEVICEADDED) {
    auto slot = std::ranges::find_if(pads_, [](const Pad& pad) { return !pad.joystick; });
    if (slot == pads_.end()) slot = pads_.emplace(pads_.end());
    slot->joystick.reset(SDL_JoystickOpen(event.jdevice.which));
    if (SDL_IsGameController(event.jdevice.which))
      slot->controller.reset(SDL_GameControllerOpen(event.jdevice.which));
  } else if (event.type == SDL_JOYDEVICEREMOVED) {
    for (Pad& pad : pads_) {
      if (!pad.joystick || SDL_JoystickInstanceID(pad.joystick.get()) != event.jdevice.which) continue;
      pad.controller.reset();
      pad.joystick.reset();
    }
  }
}

Pads::Controls Pads::read(const Pad& pad) {
  Controls down;
  SDL_Joystick* joystick = pad.joystick.get();
  SDL_GameController* controller = pad.controller.get();
  for (std::size_t index = 0; index < bindings.size() && joystick != nullptr; ++index) {
    const Binding& binding = bindings[index];
    if (controller != nullptr) {
      down[index] = SDL_GameControllerGetButton(controller, binding.button) != 0;
    } else if (index < direction_count) {
      down[index] = (SDL_JoystickGetHat(joystick, 0) & binding.hat) != 0;
    } else {
      down[index] = SDL_JoystickGetButton(joystick, binding.plain_button) != 0;
    }
    if (index >= direction_count) continue;
    const int axis = static_cast<int>(index / 2);
    const int tilt = controller != nullptr
                         ? SDL_GameControllerGetAxis(controller, static_cast<SDL_GameControllerAxis>(axis))
                         : SDL_JoystickGetAxis(joystick, axis);
    // It takes more to press than to stay pressed, so that a stick on the threshold does not flutter.
    if ((index % 2 == 0 ? -tilt : tilt) > (pad.down[index] ? 12'000 : 18'000)) down[index] = true;
  }
  return down;
}

void Pads::report(std::vector<Event>& events) {
  const Uint64 now = SDL_GetTicks64();
  for (int number = 0; number < std::ssize(pads_); ++number) {
    Pad& pad = pads_[number];
    const Controls down = read(pad);
    const bool repeats = down == pad.down && now >= pad.repeat_at;
    if (down != pad.down || repeats) pad.repeat_at = now + (repeats ? later_repeats : first_repeat);
    for (std::size_t index = 0; index < bindings.size(); ++index) {
      const bool changed = down[index] != pad.down[index];
      const bool pressed = down[index] && (changed || (repeats && index < direction_count));
      if (!bindings[index].key) {
        if (pressed) events.emplace_back(Scroll{.pages = bindings[index].pages});
        continue;
      }
      const shell::Button button{.key = *bindings[index].key, .pad = number};
      if (changed) events.emplace_back(shell::Input(shell::Hold{button, down[index]}));
      if (pressed) events.emplace_back(shell::Input(shell::Press{button, true, !changed}));
    }
    pad.down = down;
  }
}

std::optional<int> Pads::next_repeat() const {
  const Uint64 now = SDL_GetTicks64();
  std::optional<int> soonest;
  for (const Pad& pad : pads_) {
    if (pad.down.to_ulong() % (1U << direction_count) == 0) continue;
    const int left = static_cast<int>(std::max(pad.repeat_at, now) - now);
    soonest = std::min(soonest.value_or(left), left);
  }
  return soonest;
}

}  // namespace faden::front
