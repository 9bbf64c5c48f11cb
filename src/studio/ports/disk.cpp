#include "lsp/disk.hpp"

#include "load/load.hpp"
#include "studio/project.hpp"
#include "web/bridge/exports.hpp"

// Takes the place of lsp/disk.cpp. The project's files are all that there is.
namespace faden::lsp {

Result<std::string> read_from_disk(const std::string& path) {
  return studio::ProjectFiles().read(path.substr(studio::project_folder.size()), max_story_bytes);
}

Result<std::string> read_from_folder(const std::string& folder, const std::string& name) {
  return read_from_disk(folder + name);
}

std::vector<std::string> list_folder(const std::string& folder) {
  const std::string start = folder.substr(studio::project_folder.size());
  std::vector<std::string> names;
  for (const auto& [path, bytes] : web::added_files()) {
    if (path.starts_with(start) && path.find('/', start.size()) == std::string::npos)
      names.push_back(path.substr(start.size()));
  }
  return names;
}

}  // namespace faden::lsp
