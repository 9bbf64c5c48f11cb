#include "story/hints.hpp"

#include <memory>

#include "check/advice.hpp"
#include "check/replay.hpp"
#include "check/usage.hpp"
#include "story/timed_limits.hpp"

namespace faden::story {

HintFunction searching_hints(std::optional<int> forced_face) {
  return [forced_face, adviser = std::make_shared<check::Adviser>()](const faden::Game& game) -> Hint {
    constexpr double seconds = 8;
    if (!check::has_winning_ending(game.world())) return {Hint::Kind::no_win};
    const auto advice = adviser->advise(game, timed_limits(seconds), forced_face);
    if (advice.is_winnable == false) return {.kind = Hint::Kind::lost, .undo_steps = advice.undo_steps};
    if (advice.moves.empty()) return {};
    const check::Move& next = advice.moves.front();
    const check::Topic topic = check::topic_of(game.world(), game.state(), advice.moves);
    return {Hint::Kind::move, next.action, check::faces_of(next.rolls), topic.item, topic.place};
  };
}

}  // namespace faden::story
