#pragma once

#include <string>
#include <vector>

namespace faden::cli {

struct FoundTranscript {
  std::string path;
  std::string rival{};  // another story that has as good a claim to it, if there is one
};

// A transcript belongs to the story with the longest name that it is named after, whatever that one's format.
std::vector<FoundTranscript> transcripts_beside(const std::string& story);

}  // namespace faden::cli
