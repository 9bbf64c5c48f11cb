#pragma once

#include <vector>

#include "cli/command.hpp"

namespace faden::cli {

// In the order of `faden --help`.
std::vector<Command> all_commands();

// What `faden` does with no command.
Exit run_default();

}  // namespace faden::cli
