#include "lsp/disk.hpp"

#include "host/disk.hpp"
#include "host/user_folders.hpp"
#include "load/load.hpp"

namespace faden::lsp {

Result<std::string> read_from_disk(const std::string& path) { return read_file(path, max_story_bytes); }

Result<std::string> read_from_folder(const std::string& folder, const std::string& name) {
  return FolderFiles(folder).read(name, max_story_bytes);
}

std::vector<std::string> list_folder(const std::string& folder) { return files_in(folder); }

}  // namespace faden::lsp
