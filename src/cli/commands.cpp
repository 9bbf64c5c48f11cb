#include "cli/commands.hpp"

namespace faden::cli {

std::vector<Command> all_commands() {
  return {
      // clang-format off
      studio_command(),
      new_command(),
      play_command(),
      check_command(),
      solve_command(),
      odds_command(),
      test_command(),
      map_command(),
      export_command(),
      import_command(),
      maze_command(),
      sight_command(),
      path_command(),
      race_command(),
      ambush_command(),
      lsp_command(),
      // clang-format on
  };
}

}  // namespace faden::cli
