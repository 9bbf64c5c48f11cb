#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "faden/result.hpp"

namespace faden {

// The files in and below one folder, which is all that a story may read.
class Files {
 public:
  virtual ~Files() = default;

  // The bytes at this relative path. A file of more than `limit` bytes is refused unread.
  virtual Result<std::string> read(const std::string& path, std::size_t limit) const = 0;
};

class MemoryFiles final : public Files {
 public:
  explicit MemoryFiles(std::map<std::string, std::string> contents = {}) : contents_(std::move(contents)) {}
  Result<std::string> read(const std::string& path, std::size_t limit) const override;

 private:
  std::map<std::string, std::string> contents_;
};

// The plain path of what the file `from` calls `path`. It is an error if that lies outside the folder.
Result<std::string> resolve_path(std::string_view from, std::string_view path);

Error file_too_large(const std::string& path, std::size_t limit);
Error outside_folder(std::string_view path);

}  // namespace faden
