#pragma once

#include "compile/compile.hpp"

namespace faden {

// Lets the compiler read a story's includes and maps from `files`, which must outlive the result.
Resources resources_in(const Files& files, const std::string& folder = "");

}  // namespace faden
