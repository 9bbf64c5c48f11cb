#include "host/program_parts.hpp"

#include <filesystem>

#include "host/disk.hpp"

namespace faden {

std::optional<std::string> program_part(std::string_view name) {
  std::error_code failure;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", failure).parent_path();
  if (failure) return std::nullopt;
  for (const std::filesystem::path& path : {folder / name, folder / "../lib/faden" / name}) {
    if (file_exists(path)) return path;
  }
  return std::nullopt;
}

}  // namespace faden
