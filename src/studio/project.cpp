#include "studio/project.hpp"

#include "load/load.hpp"
#include "web/bridge/exports.hpp"

namespace faden::studio {

Result<std::string> ProjectFiles::read(const std::string& path, std::size_t limit) const {
  const auto found = web::added_files().find(path);
  if (found == web::added_files().end()) return MemoryFiles().read(path, limit);
  if (found->second.size() > limit) return file_too_large(path, limit);
  return found->second;
}

Compiled compile_project(const std::string& main, const Compiled& before) {
  if (main.ends_with(".faden")) {
    if (before.main == main && lsp::is_current(*before.source, {})) return before;
    const lsp::StoryPointer source = lsp::read_story(std::string(project_folder) + main, {});
    if (!source->world) return {main, nullptr, source->errors, source};
    return {main, {source, &*source->world}, {}, source};
  }
  const ProjectFiles files;
  const auto bytes = files.read(main, max_story_bytes);
  if (!bytes) return {main, nullptr, {bytes.error()}};
  auto world = load_story(main, *bytes, files);
  if (!world) return {main, nullptr, world.error()};
  return {main, std::make_shared<const World>(*std::move(world))};
}

std::vector<std::pair<std::string, Result<Transcript>>> read_transcripts() {
  std::vector<std::pair<std::string, Result<Transcript>>> transcripts;
  for (const auto& [path, bytes] : web::added_files()) {
    if (path.ends_with(".transcript")) transcripts.emplace_back(path, read_transcript(bytes));
  }
  return transcripts;
}

}  // namespace faden::studio
