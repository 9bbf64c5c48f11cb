#include "story/story_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "base/source.hpp"
#include "host/disk.hpp"
#include "import/twine/tweego.hpp"
#include "load/load.hpp"

namespace faden::story {
namespace {

// `folder` ends in "/".
Result<std::string> read_tweego_folder(const std::string& folder) {
  namespace fs = std::filesystem;
  constexpr int most_entries = 100'000;
  const FolderFiles disk(folder);
  std::map<std::string, std::string> files;
  std::size_t size = 0;
  int entries = 0;
  std::error_code error;
  fs::recursive_directory_iterator walk(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && walk != fs::recursive_directory_iterator(); walk.increment(error)) {
    if (++entries > most_entries)
      return Error{fmt::format("'{}' has more than {} files", folder, most_entries),
                   "name the story's own folder"};
    const std::string path = walk->path().string().substr(folder.size());
    std::error_code ignored;
    if (!twine::is_tweego_source(path + "/a.tw")) walk.disable_recursion_pending();
    if (!twine::is_tweego_source(path) || !walk->is_regular_file(ignored)) continue;
    auto bytes = disk.read(path, max_story_bytes);
    if (!bytes) return bytes.error();
    size += bytes->size();
    if (size > max_story_bytes) return file_too_large(folder, max_story_bytes);
    files.emplace(path, *std::move(bytes));
  }
  if (error) return Error{fmt::format("cannot read '{}': {}", folder, error.message())};
  auto joined = twine::join_folder(files);
  if (joined) return joined;
  Error failure = joined.error();
  failure.file = folder + failure.file;
  return failure;
}

}  // namespace

Result<StoryFile> read_story_file(const std::string& path) {
  const bool is_folder = !path.empty() && file_exists(path + "/.");
  const std::string plain = is_folder ? path.substr(0, path.find_last_not_of('/') + 1) : path;
  const std::string folder = plain.substr(0, plain.rfind('/') + 1);
  auto bytes = is_folder ? read_tweego_folder(plain + "/") : read_file(path, max_story_bytes);
  if (!bytes) return bytes.error();
  return StoryFile{folder, plain.substr(folder.size()) + (is_folder ? "/" : ""), *std::move(bytes)};
}

}  // namespace faden::story
