#pragma once

#include <cstdint>
#include <cstdlib>

namespace faden::testing {

// FADEN_STORIES and FADEN_FIRST_SEED make a longer run.
inline std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : usual;
}

}  // namespace faden::testing
