#include "story/timed_limits.hpp"

#include "web/bridge/browser.hpp"

extern "C" {
FADEN_IMPORT("now") double page_milliseconds();
}

// Takes the place of story/timed_limits.cpp, with the browser's clock and one thread.
namespace faden::story {

check::Limits timed_limits(double seconds) {
  // A module has 4 GB of addresses, and memory that is freed leaves gaps.
  constexpr std::size_t bytes = 1'500'000'000;
  const auto elapsed = [start = page_milliseconds()] { return (page_milliseconds() - start) / 1000; };
  return {.seconds = seconds, .bytes = bytes, .elapsed = elapsed};
}

}  // namespace faden::story
