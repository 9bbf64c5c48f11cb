#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace faden::manual {

using Commands = std::vector<cli::Command>;

// The man page's section on the commands, in roff.
std::string commands_as_roff(const Commands& commands);

// `own` are the options of faden itself.
std::string bash_completion(const Commands& commands, const std::vector<cli::Option>& own);
std::string fish_completion(const Commands& commands, const std::vector<cli::Option>& own);
std::string zsh_completion(const Commands& commands, const std::vector<cli::Option>& own);

inline bool is_positional(const cli::Option& option) { return !option.name.starts_with('-'); }

}  // namespace faden::manual
