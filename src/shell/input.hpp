#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "faden/grid.hpp"

// What a front end tells the shell.
namespace faden::shell {

enum class Key : std::uint8_t {
  character,
  up,
  down,
  left,
  right,
  enter,
  escape,
  backspace,
  erase,
  tab,
  back_tab,
  home,
  end,
  f10,
};

inline constexpr int keyboard = -1;

// A joystick's directions and buttons come as keys too.
struct Button {
  Key key = Key::character;
  char32_t character = 0;  // Ctrl and a letter give the control code
  int pad = keyboard;      // joysticks count from 0

  bool operator==(const Button&) const = default;
};

struct Press {
  Button button;
  bool has_hold = false;  // `Hold` reports this button as well
  bool repeats = false;   // it comes again because the button is held
};

// From devices that know when a button goes down and up, which terminals do not.
struct Hold {
  Button button;
  bool down = true;
};

// A whole line, from a front end that has a text field of its own.
struct Line {
  std::string text;
};

// A click on, and the pointer over, the `Entry` with this id.
struct Pick {
  int id = 0;
  bool repeats = false;  // the second click of a double one, or a later one
};
struct Hover {
  int id = 0;
};

// A click on the board.
struct Touch {
  grid::Point field;
  bool repeats = false;
};

// Sixtieths of a second that have passed. Send them while `View::ticking` is set.
struct Tick {
  int count = 1;
};

// The fields that there is room for in the next race.
struct Resize {
  grid::Point fields;
};

struct Close {};

using Input = std::variant<Press, Hold, Line, Pick, Hover, Touch, Tick, Resize, Close>;

}  // namespace faden::shell
