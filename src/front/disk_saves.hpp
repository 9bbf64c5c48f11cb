#pragma once

#include <memory>

#include "shell/save_store.hpp"
#include "world/world.hpp"

namespace faden {

// A story's saves, in a folder of their own in the user's data folder. A name with a "/" is a path, and no
// file is replaced there but a save.
std::shared_ptr<SaveStore> disk_saves(const std::shared_ptr<const World>& world);

}  // namespace faden
