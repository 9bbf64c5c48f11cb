#pragma once

#include <cstdint>

namespace faden::check {

// For tables in memory; nothing that is stored depends on it.
constexpr std::uint64_t hash_of(auto... parts) {
  std::uint64_t hash = 0x243f6a8885a308d3U;
  ((hash = (hash ^ (hash >> 29U) ^ static_cast<std::uint64_t>(parts)) * 0x9e3779b97f4a7c15U), ...);
  return hash ^ (hash >> 32U);
}

}  // namespace faden::check
