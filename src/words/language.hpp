#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/asset.hpp"
#include "words/pattern.hpp"
#include "world/wording.hpp"

// A file in languages/. en.txt explains the format.
namespace faden {

struct Language {
  struct Wordings {
    std::optional<WordingParts> usual;
    std::optional<WordingParts> uninflected;  // for an item that lacks a form which `usual` needs
  };

  std::string code;
  std::vector<Wordings> messages;  // by Message
  std::vector<Pattern> patterns;
  std::vector<Pattern> common_patterns;
  std::vector<Words> synonyms;
  std::map<std::string, std::vector<std::string>, std::less<>> lists;  // all the rest, by "section.key"
  std::vector<std::string> faults;                                     // of the file, for the tests

  // Empty if the file has no such line.
  std::span<const std::string> list(std::string_view key) const;
  std::string_view entry(std::string_view key, std::size_t index = 0) const;
};

// Read when it is first asked for. An unknown code gives English.
const Language& language_of(std::string_view code);
inline const Language& english() { return language_of("en"); }

// Adds the language's synonyms of the pattern's words to it.
void add_synonyms(Pattern& pattern, const Language& language);

std::span<const Asset> language_files();

}  // namespace faden
