#include "cli/search_limits.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <future>

namespace faden::cli {
namespace {

std::atomic<bool> is_search_interrupted = false;

void interrupt_search(int /*signal*/) {
  is_search_interrupted = true;
  std::signal(SIGINT, SIG_DFL);  // A second Ctrl-C ends the program.
}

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

constexpr std::size_t megabyte = 1'000'000;

}  // namespace

Option time_option() {
  return {"--time",  Takes::real,
          "SECONDS", fmt::format("Give up after this long (default {})", check::Limits{}.seconds),
          false,     0,
          1e9};
}

Option memory_option() {
  return {"--memory", Takes::integer,
          "MB",       fmt::format("Use no more than this (default {})", check::Limits{}.bytes / megabyte),
          false,      1,
          1e9};
}

check::Limits limits_of(double seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto elapsed = [start] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  return {.seconds = seconds, .elapsed = elapsed, .in_parallel = run_in_parallel};
}

SearchLimits::SearchLimits(const Arguments& arguments)
    : limits_(limits_of(arguments.real("--time").value_or(check::Limits{}.seconds))),
      is_terminal_(::isatty(STDERR_FILENO) != 0),
      next_line_(1) {
  if (const auto megabytes = arguments.integer("--memory"))
    limits_.bytes = static_cast<std::size_t>(*megabytes) * megabyte;
  // The program and the story need some of it.
  constexpr std::size_t own_needs = 16 * megabyte;
  limits_.bytes -= std::min(own_needs + limits_.bytes / 20, limits_.bytes / 2);
  limits_.keep_going = [this](const check::Progress& progress) {
    show(progress);
    return !is_search_interrupted;
  };
  is_search_interrupted = false;
  std::signal(SIGINT, interrupt_search);
}

SearchLimits::~SearchLimits() {
  std::signal(SIGINT, SIG_DFL);
  if (has_line_) std::fputs("\r\x1b[K", stderr);
}

void SearchLimits::show(const check::Progress& progress) {
  const std::scoped_lock lock(showing_);
  const double now = limits_.elapsed();
  if (now < next_line_ || progress.unit.empty()) return;
  next_line_ = now + (is_terminal_ ? 0.2 : 5);
  has_line_ = is_terminal_;
  const std::string line = fmt::format("{:.0f} s, {}: {} {}, {} MB", now, progress.search, progress.count,
                                       progress.unit, progress.bytes / megabyte);
  std::fputs((is_terminal_ ? "\r" + line + "\x1b[K" : line + "\n").c_str(), stderr);
}

}  // namespace faden::cli
