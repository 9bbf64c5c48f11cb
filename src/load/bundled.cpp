#include "load/bundled.hpp"

#include "base/asset.hpp"

namespace faden {

std::span<const Asset> bundled_assets();

std::vector<std::string> bundled_story_names() {
  constexpr std::string_view ending = ".faden";
  std::vector<std::string> names;
  for (const Asset& asset : bundled_assets()) {
    if (asset.name.ends_with(ending))
      names.emplace_back(asset.name.substr(0, asset.name.size() - ending.size()));
  }
  return names;
}

const Files& bundled_files() {
  static const MemoryFiles files = [] {
    std::map<std::string, std::string> contents;
    for (const Asset& asset : bundled_assets()) contents.emplace(asset.name, asset.bytes);
    return MemoryFiles(std::move(contents));
  }();
  return files;
}

}  // namespace faden
