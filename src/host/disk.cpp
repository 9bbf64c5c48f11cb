#include "host/disk.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace faden {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  Descriptor(const std::string& path, int flags) : number_(::open(path.c_str(), flags | O_CLOEXEC, 0666)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }
  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }

 private:
  int number_;
};

Error system_failure(std::string_view verb, const std::string& path) {
  return {fmt::format("cannot {} '{}': {}", verb, path, std::strerror(errno))};
}

bool write_all(const Descriptor& file, std::string_view bytes) {
  while (file.is_open() && !bytes.empty()) {
    const auto written = ::write(file.number(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return file.is_open();
}

}  // namespace

Result<std::string> read_file(const std::string& path, std::size_t limit) {
  const Descriptor file(path, O_RDONLY);
  struct stat status{};
  if (!file.is_open() || ::fstat(file.number(), &status) != 0) return system_failure("read", path);
  if (static_cast<std::size_t>(status.st_size) > limit) return file_too_large(path, limit);
  std::string bytes;
  std::array<char, 65536> buffer{};
  while (const auto count = ::read(file.number(), buffer.data(), buffer.size())) {
    if (count < 0 && errno != EINTR) return system_failure("read", path);
    if (count > 0) bytes.append(buffer.data(), static_cast<std::size_t>(count));
    if (bytes.size() > limit) return file_too_large(path, limit);
  }
  return bytes;
}

Result<Done> write_file(const std::string& path, std::string_view bytes, IfReadOnly if_read_only) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {  // A device or a pipe must not be replaced by a file.
    if (!write_all(Descriptor(path, O_WRONLY), bytes)) return system_failure("write", path);
    return Done{};
  }
  // Renaming asks only for the right to write to the folder.
  if (if_read_only == IfReadOnly::refuse && is_read_only(path))
    return Error{fmt::format("cannot write '{}': it is read-only", path)};
  const std::string target = exists ? real_path(path) : path;
  const std::string draft = fmt::format("{}.{}.tmp", target, ::getpid());
  const Descriptor file(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
  if (exists && file.is_open()) ::fchmod(file.number(), old.st_mode);
  if (write_all(file, bytes) && ::fsync(file.number()) == 0 && ::rename(draft.c_str(), target.c_str()) == 0) {
    return Done{};
  }
  Error error = system_failure("write", path);
  ::unlink(draft.c_str());
  return error;
}

bool file_exists(const std::string& path) { return ::access(path.c_str(), F_OK) == 0; }

std::string real_path(const std::string& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored).string();
}

// The superuser has access to all files, so the mode is asked too.
bool is_read_only(const std::string& path) {
  struct stat status{};
  return ::stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || ::access(path.c_str(), W_OK) != 0);
}

Result<std::string> FolderFiles::read(const std::string& path, std::size_t limit) const {
  std::error_code ignored;
  const fs::path full = (fs::path(folder_) / path).lexically_normal();
  const fs::path real = fs::canonical(full, ignored);
  const fs::path inside = real.lexically_relative(fs::canonical(folder_, ignored));
  if (!inside.empty() && *inside.begin() == "..") return outside_folder(path);
  if (!real.empty() && !fs::is_regular_file(real, ignored))
    return Error{fmt::format("'{}' is not a file", path)};
  return read_file(full.string(), limit);
}

}  // namespace faden
