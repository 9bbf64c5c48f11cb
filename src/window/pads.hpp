#pragma once

#include <bitset>
#include <optional>
#include <vector>

#include "window/sdl.hpp"

namespace faden::front {

// Joysticks, which come and go at any time. Each keeps its number while it is plugged in.
class Pads {
 public:
  // Takes note of one that was plugged in or pulled out.
  void handle(const SDL_Event& event);

  // Adds what has changed since the last call, and the repeats that are due.
  void report(std::vector<Event>& events);

  // In milliseconds, if a direction is held.
  std::optional<int> next_repeat() const;

 private:
  using Controls = std::bitset<16>;
  struct Pad {
    Owned<SDL_Joystick> joystick;
    Owned<SDL_GameController> controller;  // if SDL knows its layout
    Controls down;
    Uint64 repeat_at = 0;
  };

  static Controls read(const Pad& pad);

  std::vector<Pad> pads_;
};

}  // namespace faden::front
