#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/files.hpp"

namespace faden {

// Reads a file or a pipe, and refuses it as soon as it is known to have more than `limit` bytes.
Result<std::string> read_file(const std::string& path, std::size_t limit);

enum class IfReadOnly : std::uint8_t { refuse, replace };

// Replaces the file whole or not at all: a kill or a full disk leaves the old one as it was.
Result<Done> write_file(const std::string& path, std::string_view bytes,
                        IfReadOnly if_read_only = IfReadOnly::refuse);

bool file_exists(const std::string& path);
// Absolute, and without links. Empty if there is no such file.
std::string real_path(const std::string& path);
bool is_read_only(const std::string& path);

// Follows no link that leads out of its folder.
class FolderFiles final : public Files {
 public:
  explicit FolderFiles(std::string folder) : folder_(folder.empty() ? "." : std::move(folder)) {}
  Result<std::string> read(const std::string& path, std::size_t limit) const override;

 private:
  std::string folder_;
};

}  // namespace faden
