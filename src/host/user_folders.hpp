#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "faden/result.hpp"

namespace faden {

// faden's own folders, by the XDG convention, such as ~/.local/share/faden. They may not exist yet.
Result<std::string> data_folder();
Result<std::string> config_folder();
Result<std::string> cache_folder();

// Makes the folder, and those above it, where they are missing.
Result<Done> make_folders(const std::string& path);

// The names of the files in a folder, sorted. A folder that cannot be read has none.
std::vector<std::string> files_in(const std::string& folder);

// Changes whenever the file is written or replaced.
struct FileStamp {
  std::int64_t modified = 0;  // in nanoseconds
  std::int64_t size = 0;
  std::uint64_t inode = 0;
  bool operator==(const FileStamp&) const = default;
};
std::optional<FileStamp> stamp_of(const std::string& path);

}  // namespace faden
