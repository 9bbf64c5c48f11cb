#include "base/files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace faden {

Result<std::string> MemoryFiles::read(const std::string& path, std::size_t limit) const {
  const auto found = contents_.find(path);
  if (found == contents_.end())
    return Error{fmt::format("cannot read '{}': No such file or directory", path)};
  if (found->second.size() > limit) return file_too_large(path, limit);
  return found->second;
}

Result<std::string> resolve_path(std::string_view from, std::string_view path) {
  if (path.starts_with('/')) return outside_folder(path);
  const std::string joined = fmt::format("{}{}", from.substr(0, from.rfind('/') + 1), path);
  std::vector<std::string> parts;
  for (const std::string_view part : split(joined, '/')) {
    if (part == "..") {
      if (parts.empty()) return outside_folder(path);
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.emplace_back(part);
    }
  }
  return join(parts, "/");
}

Error file_too_large(const std::string& path, std::size_t limit) {
  return {
      fmt::format("'{}' is larger than the limit of {} MB", path, std::max<std::size_t>(limit >> 20U, 1))};
}

Error outside_folder(std::string_view path) {
  return {fmt::format("'{}' lies outside the story's folder", path), "move the file into the story's folder"};
}

}  // namespace faden
