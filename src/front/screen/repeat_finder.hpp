#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "front/screen/device.hpp"

namespace faden::front {

// A terminal does not say that a key is held or a click is double, so this tells it from their timing.
class RepeatFinder {
 public:
  using Time = std::chrono::steady_clock::time_point;
  // A keyboard repeats faster than this, and a finger does not.
  static constexpr std::chrono::milliseconds repeat_gap{100};

  // A held key's first repeat comes as late as a second press might. Only the next one tells them apart, so
  // wait `repeat_gap` for it.
  bool is_in_doubt(const std::vector<Event>& events, Time now) const;

  // Sets `repeats` in the events, which came at this time.
  void mark(std::vector<Event>& events, Time now);

 private:
  std::optional<shell::Button> key_;
  std::optional<Point> click_;
  Time last_;
};

}  // namespace faden::front
