#pragma once

#include <string_view>

namespace faden {

// Ask this before parsing. The JSON library has no bound of its own, and takes 80 bytes for each bracket.
inline bool json_nests_absurdly(std::string_view text) {
  constexpr int deepest = 1000;
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && depth <= deepest; ++at) {
    const char byte = text[at];
    if (byte == '\\') ++at;
    if (byte == '"') in_string = !in_string;
    if (!in_string && (byte == '[' || byte == '{')) ++depth;
    if (!in_string && (byte == ']' || byte == '}')) --depth;
  }
  return depth > deepest;
}

}  // namespace faden
