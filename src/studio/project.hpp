#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "lsp/story.hpp"
#include "shell/transcript.hpp"

// The story that is open in the studio. Its files are those that the script has added.
namespace faden::studio {

// The language service knows them as the files of this folder.
inline constexpr std::string_view project_folder = "/";

class ProjectFiles final : public Files {
 public:
  Result<std::string> read(const std::string& path, std::size_t limit) const override;
};

struct Compiled {
  std::string main;
  std::shared_ptr<const World> world{};  // null if there are errors
  Errors errors{};
  lsp::StoryPointer source{};  // null unless it is in faden's own language
};

// Keeps the World of `before` if nothing that it was made from has changed.
Compiled compile_project(const std::string& main, const Compiled& before);

// All of the project's, by their paths.
std::vector<std::pair<std::string, Result<Transcript>>> read_transcripts();

}  // namespace faden::studio
