#pragma once

#include <string_view>

#include "world/world.hpp"

// The plural that an author gives for a name. It names the thing too, so it is one of its further words, with
// a mark that nobody can type.
namespace faden {

inline constexpr char plural_mark = '\n';

// Empty if the story gives none.
inline std::string_view own_plural(const Naming& naming) {
  for (const std::string_view word : naming.words) {
    if (word.starts_with(plural_mark)) return word.substr(1);
  }
  return {};
}

inline void give_plural(Naming& naming, std::string_view plural) {
  if (own_plural(naming).empty()) naming.words.push_back(plural_mark + std::string(plural));
}

}  // namespace faden
