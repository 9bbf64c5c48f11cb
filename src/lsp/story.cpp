#include "lsp/story.hpp"

#include <algorithm>

#include "load/load.hpp"
#include "load/resources.hpp"
#include "lsp/disk.hpp"
#include "lsp/uri.hpp"

namespace faden::lsp {
namespace {

// Editors hide a byte-order mark, and do not count it.
Result<std::string> without_mark(Result<std::string> bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (bytes && bytes->starts_with(mark)) bytes->erase(0, mark.size());
  return bytes;
}

std::optional<std::string> value_of(Result<std::string> bytes) {
  return bytes ? std::optional(*std::move(bytes)) : std::nullopt;
}

Result<std::string> read_beside(const std::string& story, const std::string& name, const Buffers& buffers) {
  const std::string folder = folder_of(story);
  if (folder + name == story) return read_source(story, buffers);
  if (folder.empty()) return Error{"this story has no folder yet", "save it"};
  const auto open = buffers.find(folder + name);
  return open != buffers.end() ? open->second : without_mark(read_from_folder(folder, name));
}

// Notes in the story what is read for it.
class NotingFiles final : public Files {
 public:
  NotingFiles(Story& story, const Buffers& buffers) : story_(story), buffers_(buffers) {}

  Result<std::string> read(const std::string& name, std::size_t limit) const override {
    auto bytes = read_beside(story_.path, name, buffers_);
    story_.inputs[name] = value_of(bytes);
    return bytes && bytes->size() > limit ? file_too_large(name, limit) : bytes;
  }

 private:
  Story& story_;
  const Buffers& buffers_;
};

}  // namespace

std::string Story::path_of(FileId file) const { return folder_of(path) + index.files[file]; }

std::optional<FileId> Story::file_at(const std::string& file_path) const {
  for (const FileId file : index.files.ids()) {
    if (path_of(file) == file_path) return file;
  }
  return std::nullopt;
}

FileId Story::file_named(const std::string& name) const {
  return file_at(folder_of(path) + name).value_or(FileId{});
}

Span Story::span_of(SourcePos pos, int length) const {
  const Document& document = *documents[pos.file];
  return {path_of(pos.file),
          {document.position_of(pos.line, pos.column), document.position_of(pos.line, pos.column + length)}};
}

StoryPointer read_story(const std::string& path, const Buffers& buffers) {
  auto story = std::make_shared<Story>(Story{path});
  const NotingFiles files(*story, buffers);
  const std::string name = path.substr(folder_of(path).size());
  const auto bytes = files.read(name, max_story_bytes);
  auto world = compile(name, bytes ? *bytes : "", resources_in(files), &story->index);
  if (world)
    story->world = *std::move(world);
  else
    story->errors = bytes ? world.error() : Errors{bytes.error()};
  for (const std::string& file : story->index.files)
    story->documents.add(std::make_shared<const Document>(story->inputs[file].value_or("")));
  return story;
}

bool is_current(const Story& story, const Buffers& buffers) {
  return std::ranges::all_of(story.inputs, [&](const auto& input) {
    return value_of(read_beside(story.path, input.first, buffers)) == input.second;
  });
}

Result<std::string> read_source(const std::string& path, const Buffers& buffers) {
  const auto open = buffers.find(path);
  return open != buffers.end() ? open->second : without_mark(read_from_disk(path));
}

}  // namespace faden::lsp
