#pragma once

#include <optional>
#include <vector>

#include "words/reading.hpp"

namespace faden {

// Hands out a plan's moves one at a time, for as long as all goes as planned.
class Agenda {
 public:
  Agenda() = default;
  // With `is_literal`, nothing is done first that the plan does not list.
  Agenda(const World& world, const State& state, Plan plan, bool is_literal);

  std::optional<Action> next(const World& world, const State& state);

  // Whether the plan was cut short, so that what the player typed after it no longer makes sense.
  bool was_upset() const { return was_upset_; }

 private:
  bool is_upset(const World& world, const State& state) const;
  bool is_pointless(const World& world, const State& state, const Action& action) const;

  Plan plan_;
  std::size_t done_ = 0;
  std::vector<ItemId> company_;  // the people in sight at the start
  bool is_literal_ = false;
  bool has_prepared_ = false;  // the last move was one that the next step implies
  bool was_upset_ = false;
};

}  // namespace faden
