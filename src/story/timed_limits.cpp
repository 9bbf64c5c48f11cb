#include "story/timed_limits.hpp"

#include <chrono>
#include <future>

namespace faden::story {
namespace {

// Most proofs are done before a second thread would pay.
void run_in_parallel(const check::Limits::Task& first, const check::Limits::Task& second) {
  std::promise<void> first_is_done;
  auto helper = std::async(std::launch::async, [&second, done = first_is_done.get_future()] {
    if (done.wait_for(std::chrono::seconds(2)) == std::future_status::timeout) second();
  });
  first();
  first_is_done.set_value();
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
