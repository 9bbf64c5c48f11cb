#include "cli/transcripts_beside.hpp"

#include "host/disk.hpp"
#include "host/user_folders.hpp"
#include "load/load.hpp"

namespace faden::cli {
namespace {

// "cave.transcript" and "cave-win.transcript" are named after "cave"; "cavern.transcript" is not.
bool is_named_after(std::string_view file, std::string_view stem) {
  return file.starts_with(stem) && file.find_first_of(".-_", stem.size()) == stem.size();
}

// How much of the story's name the transcript's begins with: all of it, all but its ending, or nothing.
std::size_t claim_of(std::string_view story, std::string_view transcript) {
  for (const std::string_view name : {story, story.substr(0, story.rfind('.'))}) {
    if (is_named_after(transcript, name)) return name.size();
  }
  return 0;
}

// A story that has errors at present still owns its transcripts, so it is not compiled.
bool holds_story(const std::string& path) {
  if (path.ends_with(".transcript")) return false;
  const auto bytes = read_file(path, max_story_bytes);
  return bytes && looks_like_story(path, *bytes);
}

}  // namespace

std::vector<FoundTranscript> transcripts_beside(const std::string& story) {
  const std::string folder = story.substr(0, story.rfind('/') + 1);
  const std::string name = story.substr(folder.size());
  const std::vector<std::string> files = files_in(folder.empty() ? "." : folder);
  std::vector<FoundTranscript> found;
  for (const std::string& file : files) {
    const std::size_t claim = claim_of(name, file);
    if (!file.ends_with(".transcript") || claim == 0) continue;
    FoundTranscript transcript{folder + file};
    std::size_t best = claim;
    for (const std::string& other : files) {
      if (other == name || claim_of(other, file) < best || !holds_story(folder + other)) continue;
      best = claim_of(other, file);
      transcript.rival = other;
    }
    if (best == claim) found.push_back(std::move(transcript));
  }
  return found;
}

}  // namespace faden::cli
