#include "cli/commands.hpp"

namespace faden::cli {

std::vector<Command> all_commands() {
  return {
      // clang-format off
      import_command(),
      maze_command(),
      sight_command(),
      path_command(),
      // clang-format on
  };
}

Exit run_default() { return fail({"name a command", "faden --help lists them"}); }

}  // namespace faden::cli
