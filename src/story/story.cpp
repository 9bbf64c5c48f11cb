#include "faden/story.hpp"

#include "host/disk.hpp"
#include "import/twine/tweego.hpp"
#include "load/load.hpp"
#include "story/access.hpp"
#include "story/story_file.hpp"

namespace faden::story {
namespace {

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

std::map<std::string, std::string> contents_below(const std::string& folder,
                                                  const std::map<std::string, std::string>& files) {
  std::map<std::string, std::string> below;
  for (const auto& [path, bytes] : files) {
    if (path.starts_with(folder)) below.emplace(path.substr(folder.size()), bytes);
  }
  return below;
}

Loaded load_bytes(const std::string& folder, const std::string& name, const Result<std::string>& bytes,
                  const Files& neighbours, const LoadOptions& options, const std::string& home) {
  if (!bytes) return Errors{bytes.error()};
  auto world = load_story(name, *bytes, neighbours, {folder, options.win});
  if (!world) return world.error();
  if (world->home) world->home = home;
  return Access::story_of(*std::move(world));
}

}  // namespace

struct Story::Compiled {
  World world;
};

Story::Story(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

const std::string& Story::title() const { return compiled_->world.title; }
const std::string& Story::author() const { return compiled_->world.author; }
const std::string& Story::language() const { return compiled_->world.language; }

Story Access::story_of(World world) {
  return Story(std::make_shared<const Story::Compiled>(Story::Compiled{std::move(world)}));
}

std::shared_ptr<const World> Access::world_of(const Story& story) {
  return {story.compiled_, &story.compiled_->world};
}

Loaded load(const std::string& path, const LoadOptions& options) {
  const auto file = read_story_file(path);
  if (!file) return Errors{file.error()};
  return load_bytes(file->folder, file->name, file->bytes, FolderFiles(file->folder), options,
                    real_path(path));
}

Loaded load_from(const std::map<std::string, std::string>& files, const std::string& path,
                 const LoadOptions& options) {
  const std::string folder = folder_of(path);
  const MemoryFiles neighbours(contents_below(folder, files));
  const std::string name = path.substr(folder.size());
  if (name.empty()) {
    const auto joined = twine::join_folder(contents_below(folder, files));
    return load_bytes("", folder.empty() ? "./" : folder, joined, neighbours, options, path);
  }
  return load_bytes(folder, name, neighbours.read(name, max_story_bytes), neighbours, options, path);
}

}  // namespace faden::story
