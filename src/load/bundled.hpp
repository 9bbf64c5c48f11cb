#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

// The stories that are built into the program.
namespace faden {

// Without ".faden".
std::vector<std::string> bundled_story_names();

// Their folder, with their pictures.
const Files& bundled_files();

}  // namespace faden
