#pragma once

#include <mutex>

#include "check/budget.hpp"
#include "cli/command.hpp"

namespace faden::cli {

Option time_option();
Option memory_option();

// The limits that --time and --memory set, from now on. While it lives, a long search shows a progress line
// on standard error, and Ctrl-C stops the search rather than the program.
class SearchLimits {
 public:
  explicit SearchLimits(const Arguments& arguments);
  SearchLimits(const SearchLimits&) = delete;
  SearchLimits& operator=(const SearchLimits&) = delete;
  ~SearchLimits();

  const check::Limits& limits() const { return limits_; }

  // Once the search has lasted long enough for a progress line.
  void show_while_searching(std::string text);

 private:
  void show(const check::Progress& progress);

  check::Limits limits_;
  std::mutex showing_;
  bool is_terminal_;
  double next_line_ = 1;
  std::string news_;
  bool has_line_ = false;
};

}  // namespace faden::cli
