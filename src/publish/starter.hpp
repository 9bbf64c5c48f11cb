#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "faden/result.hpp"

// The small stories that an author begins with.
namespace faden::publish {

enum class StoryKind : std::uint8_t { parser_game, gamebook };

struct Starter {
  std::string source;
  std::string transcript;
};

std::vector<std::string> starter_languages();

// `language` is one of those. `title` is plain text on one line.
Result<Starter> write_starter(StoryKind kind, const std::string& language, const std::string& title,
                              const std::string& ifid);

}  // namespace faden::publish
