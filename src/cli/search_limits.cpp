#include "cli/search_limits.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "story/timed_limits.hpp"

namespace faden::cli {
namespace {

std::atomic<bool> is_search_interrupted = false;

void interrupt_search(int /*signal*/) {
  is_search_interrupted = true;
  std::signal(SIGINT, SIG_DFL);  // A second Ctrl-C ends the program.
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

SearchLimits::SearchLimits(const Arguments& arguments)
    : limits_(story::timed_limits(arguments.real("--time").value_or(check::Limits{}.seconds))),
      is_terminal_(::isatty(STDERR_FILENO) != 0) {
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

void SearchLimits::show_while_searching(std::string text) {
  const std::scoped_lock lock(showing_);
  news_ = "found so far:\n" + std::move(text);
}

void SearchLimits::show(const check::Progress& progress) {
  const std::scoped_lock lock(showing_);
  const double now = limits_.elapsed();
  if (!news_.empty() && now >= 1) {
    std::fputs(((has_line_ ? "\r\x1b[K" : "") + news_).c_str(), stderr);
    news_.clear();
  }
  if (now < next_line_ || progress.unit.empty()) return;
  next_line_ = now + (is_terminal_ ? 0.2 : 5);
  has_line_ = is_terminal_;
  const std::string line = fmt::format("{:.0f} s, {}: {} {}, {} MB", now, progress.search, progress.count,
                                       progress.unit, progress.bytes / megabyte);
  std::fputs((is_terminal_ ? "\r" + line + "\x1b[K" : line + "\n").c_str(), stderr);
}

}  // namespace faden::cli
