#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace faden::check {

struct Progress {
  std::string_view search;
  std::int64_t count = 0;
  std::string_view unit;  // of `count`, such as "states"
  std::size_t bytes = 0;
};

// The checker has no clock and does no I/O: its caller supplies both.
struct Limits {
  double seconds = 30;
  std::size_t bytes = 2'000'000'000;
  std::function<double()> elapsed;                  // seconds since the start; without it time never runs out
  std::function<bool(const Progress&)> keep_going;  // false interrupts
  // Runs `first` and `second` on two threads; the callbacks above are then called
  // from both. Without it the searches take turns.
  using Task = std::function<void()>;
  std::function<void(const Task& first, const Task& second)> in_parallel;
};

enum class Stop : std::uint8_t { none, time, memory, interrupted };

// What one search may spend.
class Budget {
 public:
  explicit Budget(const Limits& limits) : limits_(&limits), deadline_(limits.seconds), bytes_(limits.bytes) {}

  // This share of the time that is left, and no more than `seconds`.
  Budget share(double fraction, double seconds = 1e9) const;

  // For one of two searches that run at the same time: this share of the memory, until `is_settled` is set.
  Budget beside_another(double fraction, const std::atomic<bool>& is_settled) const;
  const Limits& limits() const { return *limits_; }

  // False once the search must stop. It reads the clock, so call it every millisecond or so.
  bool allows(const Progress& progress);
  bool allows_bytes(std::size_t bytes);

  bool has_time() { return allows({}); }

  Stop stop() const { return stop_; }
  std::size_t bytes() const { return bytes_; }
  double now() const { return limits_->elapsed ? limits_->elapsed() : 0; }

 private:
  const Limits* limits_;
  double deadline_;
  std::size_t bytes_;
  Stop stop_ = Stop::none;
  const std::atomic<bool>* is_settled_ = nullptr;
};

}  // namespace faden::check
