#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace faden {

// SplitMix64. Stories name mazes by their seed and saves hold the dice, so the numbers must be the same
// on every platform and in every release; the standard library's distributions promise neither.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() {
    std::uint64_t bits = state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  // From 0 to `count` - 1. The bias of the remainder is below 2^-32.
  constexpr int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }
  constexpr int between(int low, int high) { return low + below(high - low + 1); }

  template <class T>
  void shuffle(std::vector<T>& values) {
    for (int left = static_cast<int>(values.size()); left > 1; --left) {
      std::swap(values[left - 1], values[below(left)]);
    }
  }

  bool operator==(const Random&) const = default;
};

}  // namespace faden
