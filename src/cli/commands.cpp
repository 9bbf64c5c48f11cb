#include "cli/commands.hpp"

namespace faden::cli {

std::vector<Command> all_commands() { return {}; }

Exit run_default() { return fail({"name a command", "faden --help lists them"}); }

}  // namespace faden::cli
