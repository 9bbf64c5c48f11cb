#pragma once

#include <algorithm>

#include "check/replay.hpp"

namespace faden::check {

// Makes the dice fall as a path has them. A roll that it has not comes out as forced, or else by `random`, or
// else lowest.
class Script final : public Director {
 public:
  Script(const Rolls& rolls, std::optional<int> forced_face, Random* random = nullptr, Replay* log = nullptr)
      : rolls_(rolls), forced_face_(forced_face), random_(random), log_(log) {}

  int roll(int count, int sides) override {
    const bool fits = next_ < rolls_.size() && rolls_[next_].count == count && rolls_[next_].sides == sides;
    is_off_ = is_off_ || !fits;
    return rolled_.emplace_back(Roll{count, sides, fits ? rolls_[next_++].sum : new_sum(count, sides)}).sum;
  }
  bool enters(SiteId site) override {
    if (log_ == nullptr) return true;
    log_->sites.push_back(site);
    log_->changes_at_site.push_back(log_->changes.size());
    return true;
  }
  const Rolls& rolled() const { return rolled_; }
  bool was_followed() const { return !is_off_ && next_ == rolls_.size(); }

 private:
  // Each sum is as likely as any other, since the best luck is mostly at one end.
  int new_sum(int count, int sides) {
    if (forced_face_ || random_ == nullptr) return count * std::clamp(forced_face_.value_or(1), 1, sides);
    return count + random_->below(count * (sides - 1) + 1);
  }

  const Rolls& rolls_;
  std::optional<int> forced_face_;
  Random* random_;
  Replay* log_;
  Rolls rolled_;
  std::size_t next_ = 0;
  bool is_off_ = false;
};

}  // namespace faden::check
