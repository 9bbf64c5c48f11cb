#pragma once

#include <memory>
#include <string>

#include "shell/shell.hpp"

// The disk, as the shell's `Services` want it.
namespace faden::front {

// Keeps "options" in the user's configuration folder, and the rest in the data folder.
std::shared_ptr<SaveStore> user_store();

// Its folders and the files that are named like stories, but for hidden ones.
Result<shell::Folder> list_folder(const std::string& path);

// With "~/" resolved too, so that the path still holds after a restart in another folder.
std::string absolute_path(const std::string& path);

// The locale that the environment sets for messages.
std::string user_locale();

}  // namespace faden::front
