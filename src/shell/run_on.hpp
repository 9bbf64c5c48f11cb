#pragma once

#include "shell/input.hpp"

namespace faden::shell {

// Keeps input that was meant for one screen from acting on the next.
class RunOn {
 public:
  // The last key or click has had its effect, so its repeats are dropped.
  void spend() { is_spent_ = true; }

  // For what comes up in the midst of steering, such as a result: the player's fingers are still going, so
  // nothing counts until they have rested for a second.
  void await_rest();
  bool awaits_rest() const { return rest_due_ > 0; }

  // Every input passes through here. `is_typing` tells that it is no way to steer on this screen.
  bool admits(const Input& input, bool is_typing);

 private:
  bool is_spent_ = false;
  int rest_due_ = 0;  // in ticks
};

}  // namespace faden::shell
