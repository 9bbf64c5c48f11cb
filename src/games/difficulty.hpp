#pragma once

#include <array>
#include <cstddef>

namespace faden::games {

enum class Difficulty { easy, normal, hard };

constexpr int by_difficulty(Difficulty difficulty, const std::array<int, 3>& values) {
  return values[static_cast<std::size_t>(difficulty)];
}

}  // namespace faden::games
