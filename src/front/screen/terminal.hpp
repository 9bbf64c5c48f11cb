#pragma once

#include <memory>

#include "front/screen/device.hpp"

namespace faden::front {

// Whether standard input and output are a terminal that can move its cursor.
bool has_full_screen_terminal();

// Takes over the terminal on standard input and output until the device is destroyed.
// A signal that asks the program to end arrives as `shell::Close`; see `end_by_caught_signal`.
Result<std::unique_ptr<Device>> open_terminal();

// Ends the program with the signal that closed the terminal, if one did, as the caller's shell expects.
void end_by_caught_signal();

}  // namespace faden::front
