#pragma once

#include <algorithm>

namespace faden::odds {

// Bounds on a probability. By default nothing is known.
struct Chance {
  double low = 0;
  double high = 1;

  double width() const { return high - low; }
  void add(double weight, Chance part) {
    low += weight * part.low;
    high += weight * part.high;
  }
  void narrow(Chance other) {
    low = std::max(low, other.low);
    high = std::min(high, other.high);
  }
};

inline constexpr Chance never{0, 0};
inline constexpr Chance surely{1, 1};

// Bounds this close count as the answer.
inline constexpr double close_enough = 0.001;

}  // namespace faden::odds
