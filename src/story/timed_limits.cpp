#include "story/timed_limits.hpp"

#include <chrono>
#include <future>

namespace faden::story {
namespace {

void run_in_parallel(const check::Limits::Task& first, const check::Limits::Task& second) {
  auto helper = std::async(std::launch::async, second);
  first();
  helper.get();
}

}  // namespace

check::Limits timed_limits(double seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [start] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  return {.seconds = seconds, .elapsed = elapsed, .in_parallel = run_in_parallel};
}

}  // namespace faden::story
