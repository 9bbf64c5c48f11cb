#include "check/check.hpp"

#include <algorithm>

#include "check/gaps.hpp"
#include "check/verdict.hpp"
#include "check/wording.hpp"

namespace faden::check {
namespace {

Recording recording_of(Game game) {
  Recording states{game.state().values};
  while (game.undo()) states.push_back(game.state().values);
  std::ranges::reverse(states);
  return states;
}

}  // namespace

Evidence search(const World& world, const Question& question, const Budget& budget) {
  return Strategy(world, question, budget).answer();
}

Report check_story(const World& story, const Limits& limits, const CheckOptions& options) {
  const std::optional<World> ended = ended_at_gaps(story);
  const World& world = ended ? *ended : story;
  const Budget budget(limits);
  const Question question{.forced_face = options.forced_face};
  std::vector<Recording> recordings;
  std::ranges::transform(options.recordings, std::back_inserter(recordings), recording_of);
  bool has_told = !options.on_first_fault;
  const auto tell = [&](const Evidence& so_far) {
    if (has_told) return;
    Phraser phraser(world);
    for (const Fault& fault : find_faults(world, question, so_far, nullptr, budget)) {
      const auto finding = fault.kind == FindingKind::dead_end && !has_told
                               ? put_into_words(world, question, fault, phraser)
                               : std::nullopt;
      if (finding) options.on_first_fault(*finding);
      has_told = has_told || finding;
    }
  };
  // The rest of the time is for the causes.
  Strategy strategy(world, question, budget.share(0.92));
  const Evidence evidence = strategy.answer(recordings, tell);
  return write_report(world, question, evidence, &strategy, budget.share(0.9));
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
  return {{}, evidence.has_no_win ? "" : advice_on(evidence.stop)};
}

}  // namespace faden::check
