#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace faden {

// The path of a file that is built with the program: beside it in the build folder, or where it is installed.
std::optional<std::string> program_part(std::string_view name);

}  // namespace faden
