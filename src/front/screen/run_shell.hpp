#pragma once

#include <functional>

#include "front/screen/device.hpp"
#include "shell/shell.hpp"

namespace faden::front {

// Passes the device's events to the shell and draws its views, until it has finished.
// `poll`, if given, is called a few times a second, and may change the shell.
void run_shell(shell::Shell& shell, Device& device, const std::function<void()>& poll = {});

}  // namespace faden::front
