#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "compile/index.hpp"
#include "lsp/document.hpp"
#include "world/world.hpp"

namespace faden::lsp {

// The texts that the editor has open, by path. They hide what is on the disk.
using Buffers = std::map<std::string, std::string>;

// A file with all that it includes, compiled at one moment. It never changes, so threads can share it.
struct Story {
  std::string path;
  std::map<std::string, std::optional<std::string>>
      inputs;  // all that was asked for, by its name in the folder
  SourceIndex index;
  Table<FileId, std::shared_ptr<const Document>> documents;
  std::optional<World> world;
  Errors errors;

  std::string path_of(FileId file) const;
  std::optional<FileId> file_at(const std::string& file_path) const;
  // Errors and findings name a file as its story's folder does.
  FileId file_named(const std::string& name) const;
  Span span_of(SourcePos pos, int length) const;
};
using StoryPointer = std::shared_ptr<const Story>;

StoryPointer read_story(const std::string& path, const Buffers& buffers);

// Whether reading it again would give the same.
bool is_current(const Story& story, const Buffers& buffers);

// The file's text as an editor has it or would show it.
Result<std::string> read_source(const std::string& path, const Buffers& buffers);

}  // namespace faden::lsp
