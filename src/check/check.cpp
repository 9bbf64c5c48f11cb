#include "check/check.hpp"

#include <algorithm>

#include "check/findings.hpp"
#include "check/gaps.hpp"
#include "check/guided/guided.hpp"
#include "check/replay.hpp"

namespace faden::check {

Report check_story(const World& story, const Limits& limits, std::optional<int> forced_face) {
  const std::optional<World> ended = ended_at_gaps(story);
  const World& world = ended ? *ended : story;
  const Budget budget(limits);
  const Question question{.forced_face = forced_face};
  const Evidence evidence = search(world, question, budget.share(0.9));
  if (!evidence.saw_all_states) {
    // What even the relaxation does not reach is proved unreachable.
    const auto relaxed_from = [&](std::optional<State> state) {
      return relaxed_coverage(world, {Aim::coverage, std::move(state), {}, forced_face}, budget);
    };
    return write_report(world, question, evidence, relaxed_from(std::nullopt), relaxed_from);
  }
  // Explanations are worth about as long as the verdict took.
  Budget explanations = budget.share(1, std::max(budget.now(), 1.0));
  return write_report(world, question, evidence, evidence, [&](const State& state) {
    if (!explanations.allows({"explaining", 0, "", 0})) return Evidence(world);
    return search(world, {Aim::coverage, state, {}, forced_face}, explanations);
  });
}

Solution solve_story(const World& world, const Limits& limits, std::optional<PlaceId> ending,
                     std::optional<int> forced_face) {
  const Question question{Aim::win, {}, ending, forced_face};
  const Budget budget(limits);
  // A way that passes no gap is sure to work in the original too, so it comes first.
  const std::optional<World> ended = ended_at_gaps(world);
  Evidence evidence = search(ended ? *ended : world, question, budget.share(ended ? 0.5 : 1));
  const bool has_gap = may_meet_gap(world, evidence);
  if (ended && has_gap && !evidence.win) evidence = search(world, question, budget);
  if (evidence.win) {
    Phraser phraser(world);
    return {input_lines(world, question, *evidence.win, phraser),
            "the way that was found has a move that no player can type"};
  }
  if (has_gap) return {{}, "parts of the story were not translated; 'faden check' lists them"};
  return {{}, evidence.saw_all_states ? "" : why_undecided(evidence)};
}

}  // namespace faden::check
