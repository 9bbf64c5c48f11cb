#include "check/budget.hpp"

#include <algorithm>

namespace faden::check {

Budget Budget::share(double fraction, double seconds) const {
  Budget part = *this;
  const double start = now();
  part.deadline_ = start + std::min((deadline_ - start) * fraction, seconds);
  return part;
}

Budget Budget::beside_another(double fraction, const std::atomic<bool>& is_settled) const {
  Budget other = *this;
  other.bytes_ = static_cast<std::size_t>(static_cast<double>(bytes_) * fraction);
  other.is_settled_ = &is_settled;
  return other;
}

bool Budget::allows(const Progress& progress) {
  if (!allows_bytes(progress.bytes)) return false;
  if (limits_->keep_going && !limits_->keep_going(progress))
    stop_ = Stop::interrupted;
  else if (now() > deadline_ || (is_settled_ != nullptr && *is_settled_))
    stop_ = Stop::time;
  return stop_ == Stop::none;
}

bool Budget::allows_bytes(std::size_t bytes) {
  if (stop_ == Stop::none && bytes > bytes_) stop_ = Stop::memory;
  return stop_ == Stop::none;
}

}  // namespace faden::check
