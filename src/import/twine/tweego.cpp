#include "import/twine/tweego.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/source.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace faden::twine {
namespace {

// The tag of the passage that opens such a file; empty if it is no part of a story.
std::string_view tag_for_file(std::string_view path) {
  const std::string lower = lower_case(path);
  if (lower.ends_with(".js")) return "script";
  if (lower.ends_with(".css")) return "stylesheet";
  const bool is_twee = lower.ends_with(".twee") || lower.ends_with(".tw") || lower.ends_with(".twee2") ||
                       lower.ends_with(".tw2");
  return is_twee ? "Twine.private" : "";
}

std::string escaped_name(std::string_view name) {
  std::string escaped;
  for (const char c : printable(name)) {
    if (std::string_view("[]{}\\ ").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' ? ' ' : c;
  }
  return escaped;
}

}  // namespace

bool is_tweego_source(std::string_view path) {
  const auto is_aside = [](std::string_view part) {
    return (part.starts_with('.') && part.size() > 1) || part == "node_modules" || part == "storyformats" ||
           part == "story-formats";
  };
  return !tag_for_file(path).empty() && std::ranges::none_of(split(path, '/'), is_aside);
}

std::vector<std::string_view> tweego_sources(std::vector<std::string_view> paths) {
  std::erase_if(paths, [](std::string_view path) { return !is_tweego_source(path); });
  if (std::ranges::count(paths, std::string_view("Twine.private"), tag_for_file) == 0) return {};
  // By name within each folder.
  std::ranges::sort(paths, {}, [](std::string_view path) { return split(path, '/'); });
  return paths;
}

Result<std::string> join_folder(const std::map<std::string, std::string>& files) {
  std::vector<std::string_view> paths;
  paths.reserve(files.size());
  for (const auto& [path, bytes] : files) paths.emplace_back(path);
  paths = tweego_sources(std::move(paths));
  if (paths.empty()) return Error{"this folder holds no story", "a Tweego folder has .twee or .tw files"};

  std::string joined;
  for (const std::string_view path : paths) {
    const auto text = decode_text(files.at(std::string(path)));
    if (!text) return in_file(text.error(), std::string(path));
    const std::string_view tag = tag_for_file(path);
    joined += fmt::format(":: {} [{} {}]\n", escaped_name(path), file_tag, tag);
    for (const std::string_view line : split(*text, '\n')) {
      // In CSS, "::selection" may begin a line.
      const bool is_no_header = line.starts_with("::") && tag != "Twine.private";
      joined.append(is_no_header ? " " : "").append(line).push_back('\n');
    }
  }
  return joined;
}

std::vector<JoinedFile> files_in_joined(std::string_view joined) {
  std::vector<JoinedFile> files;
  int number = 0;
  for (const std::string_view line : split(joined, '\n')) {
    ++number;
    const std::size_t tags = line.starts_with(":: ") ? line.find(fmt::format(" [{} ", file_tag)) : 0;
    if (tags > 0 && tags != std::string_view::npos) {
      files.push_back({"", number});
      for (std::size_t at = 3; at < tags; ++at) files.back().path += line[at += line[at] == '\\' ? 1 : 0];
    } else if (!files.empty()) {
      files.back().text.append(line).push_back('\n');
    }
  }
  return files;
}

}  // namespace faden::twine
