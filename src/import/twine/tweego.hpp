#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "faden/result.hpp"

// A Tweego folder as one Twee text, in which a private passage opens each file.
namespace faden::twine {

inline constexpr std::string_view file_tag = "Twine.file";

// Whether Tweego would take the file into the story. The path is relative to the folder.
bool is_tweego_source(std::string_view path);

// Those of the paths that make the story, in Tweego's order; none, unless one is a Twee file.
std::vector<std::string_view> tweego_sources(std::vector<std::string_view> paths);

// `files` are by their relative paths, and may include others, which are passed over. An error names the
// file.
Result<std::string> join_folder(const std::map<std::string, std::string>& files);

struct JoinedFile {
  std::string path;
  int line = 0;  // of the joined text, just before the file's first
  std::string text{};
};
std::vector<JoinedFile> files_in_joined(std::string_view joined);

}  // namespace faden::twine
