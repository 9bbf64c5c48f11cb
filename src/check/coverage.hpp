#pragma once

#include <deque>
#include <functional>

#include "check/inquiry.hpp"

namespace faden::check {

// Settles for each site, item and claim whether play reaches it.
class Coverage {
 public:
  explicit Coverage(Inquiry& inquiry);

  // Tries each open question once more, harder than the last time. False once none is open.
  bool attempt_all(Budget& budget);

 private:
  struct Entry {
    std::function<bool()> is_open;
    std::function<bool(const State&)> is_reached;  // by now, or in this state
    std::function<void()> rule_out;
    std::vector<Trigger> triggers;
    std::optional<Target> target{};  // made when first needed
    Inquiry::Attempts attempts{};
  };
  const Target& target_of(Entry& entry);

  Inquiry& inquiry_;
  std::deque<Entry> entries_;
};

// Rules out all whose conditions an over-approximation shows never to hold.
void rule_out(const Model& model, Evidence& evidence,
              const std::function<bool(const Conjunction&)>& may_hold);

}  // namespace faden::check
