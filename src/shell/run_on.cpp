#include "shell/run_on.hpp"

#include <algorithm>
#include <optional>

#include "games/race.hpp"

namespace faden::shell {
namespace {

// Nothing for an input that is no deed of the player's, or that only accompanies one.
std::optional<bool> is_repeat(const Input& input) {
  if (const auto* press = std::get_if<Press>(&input)) return press->repeats;
  if (const auto* pick = std::get_if<Pick>(&input)) return pick->repeats;
  if (const auto* touch = std::get_if<Touch>(&input)) return touch->repeats;
  return std::holds_alternative<Line>(input) ? std::optional(false) : std::nullopt;
}

}  // namespace

void RunOn::await_rest() {
  is_spent_ = true;
  rest_due_ = games::ticks_per_second;
}

bool RunOn::admits(const Input& input, bool is_typing) {
  if (const auto* tick = std::get_if<Tick>(&input)) rest_due_ = std::max(0, rest_due_ - tick->count);
  const std::optional<bool> repeats = is_repeat(input);
  if (!repeats) return true;
  if (awaits_rest() && (*repeats || !is_typing)) await_rest();
  if (*repeats ? is_spent_ : awaits_rest() && !is_typing) return false;
  rest_due_ = 0;
  // The board may scroll under a double click.
  is_spent_ = std::holds_alternative<Touch>(input);
  return true;
}

}  // namespace faden::shell
