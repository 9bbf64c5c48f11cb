#pragma once

#include <string>
#include <vector>

#include "faden/result.hpp"

// All that the language service reads beside the open files. A folder ends in "/".
namespace faden::lsp {

Result<std::string> read_from_disk(const std::string& path);
// Follows no link that leads out of the folder.
Result<std::string> read_from_folder(const std::string& folder, const std::string& name);
// The names of the files that lie directly in it.
std::vector<std::string> list_folder(const std::string& folder);

}  // namespace faden::lsp
