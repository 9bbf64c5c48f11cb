#pragma once

#include <vector>

#include "cli/command.hpp"

namespace faden::cli {

Command studio_command();
Command new_command();
Command play_command();
Command check_command();
Command solve_command();
Command odds_command();
Command test_command();
Command map_command();
Command export_command();
Command import_command();
Command maze_command();
Command sight_command();
Command path_command();
Command race_command();
Command ambush_command();
Command lsp_command();

// In the order of `faden --help`.
std::vector<Command> all_commands();

// What `faden` does with no command.
Exit run_default(const Arguments& arguments);
Option window_option();

}  // namespace faden::cli
