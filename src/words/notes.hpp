#pragma once

#include <vector>

#include "world/world.hpp"

namespace faden {

// Notes on items that no words can single out, and on page keys that hide a command.
std::vector<Remark> word_notes(const World& world);

}  // namespace faden
