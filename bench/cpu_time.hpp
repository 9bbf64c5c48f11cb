#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>
#include <vector>

namespace faden::bench {

// The least CPU time of each job, in seconds. They take turns, so that a busy machine slows all alike.
inline std::vector<double> least_seconds(int rounds, const std::vector<std::function<void()>>& jobs) {
  std::vector<double> least(jobs.size(), std::numeric_limits<double>::max());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const std::clock_t start = std::clock();
      jobs[i]();
      least[i] = std::min(least[i], static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
  }
  return least;
}

}  // namespace faden::bench
