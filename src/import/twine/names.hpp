#pragma once

#include <map>
#include <string>
#include <string_view>

namespace faden::twine {

// One namespace of the faden source.
class Names {
 public:
  // A name that is like these words, that faden does not reserve, and that was not given out before.
  std::string claim(std::string_view words, std::string_view if_none);

  // The same for a passage, which may be a number.
  std::string claim_for_passage(std::string_view words);

 private:
  std::string unique(const std::string& name);

  std::map<std::string, int> uses_;
};

// For prose or a label, where braces and stars have a meaning.
std::string escaped_text(std::string_view text);

// With its quotes.
std::string plain_string(std::string_view text);

}  // namespace faden::twine
