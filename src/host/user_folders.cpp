#include "host/user_folders.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace faden {
namespace {

Result<std::string> xdg_folder(const char* variable, std::string_view below_home) {
  const char* chosen = std::getenv(variable);
  // The convention has a relative path ignored.
  if (chosen != nullptr && *chosen == '/') return fmt::format("{}/faden", chosen);
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home == '\0') return Error{fmt::format("neither HOME nor {} is set", variable)};
  return fmt::format("{}/{}/faden", home, below_home);
}

}  // namespace

Result<std::string> data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
Result<std::string> config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
Result<std::string> cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

Result<Done> make_folders(const std::string& path) {
  std::error_code failure;
  std::filesystem::create_directories(path, failure);
  if (failure) return Error{fmt::format("cannot make the folder '{}': {}", path, failure.message())};
  return Done{};
}

std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> names;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    if (entry.is_regular_file(ignored)) names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileStamp{status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec, status.st_size,
                   status.st_ino};
}

}  // namespace faden
