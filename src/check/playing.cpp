#include "check/playing.hpp"

#include "check/coverage.hpp"
#include "check/deviations.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

bool lacks_win(const Inquiry& inquiry) {
  return (inquiry.question.ending || has_winning_ending(inquiry.world)) && !inquiry.evidence.win &&
         !inquiry.evidence.has_no_win;
}

void find_way(Inquiry& inquiry, const Budget& whole, double share) {
  Budget budget = whole.share(share);
  const Goal goal = inquiry.planner.goal_of_winning();
  Inquiry::Attempts& attempts = inquiry.attempts_to_win;
  attempts.round = 1;
  while (lacks_win(inquiry) && budget.has_time()) {
    const std::optional<Path> path = inquiry.attempt(goal, attempts, budget, inquiry.planner.plays().empty());
    if (path) inquiry.planner.learn(inquiry.shortened(*path, goal, whole));
    inquiry.evidence.has_no_win = attempts.is_unreachable;
    inquiry.exchange();
  }
}

void look_for_faults(Inquiry& inquiry, const Budget& budget) {
  if (inquiry.question.aim != Aim::everything || !inquiry.evidence.win ||
      inquiry.evidence.knows_all_dead_ends || inquiry.has_tried_deviations)
    return;
  inquiry.has_tried_deviations = true;
  constexpr double most_seconds = 2;
  find_fatal_deviations(inquiry, budget.share(0.2, most_seconds));
}

}  // namespace

void find_way_by_novelty(Inquiry& inquiry, Budget budget) {
  const Goal goal = inquiry.planner.goal_of_winning();
  for (const auto& [is_restless, states] : {std::pair(false, 100'000), std::pair(true, 25'000)}) {
    if (!has_walkable_place(inquiry.world) || !lacks_win(inquiry) || !budget.has_time()) return;
    if (const auto path = inquiry.planner.find_by_novelty(goal, is_restless, states, budget))
      inquiry.planner.learn(inquiry.shortened(*path, goal, budget));
    inquiry.exchange();
  }
}

void play(Inquiry& inquiry, std::span<const Recording> recordings, Budget budget) {
  for (const Recording& recording : recordings)
    inquiry.planner.learn(path_through(inquiry.world, inquiry.question, recording));
  find_way(inquiry, budget, has_walkable_place(inquiry.world) ? 0.08 : 0.3);
  const bool asks_all = inquiry.question.aim == Aim::everything;
  if (asks_all && !has_walkable_place(inquiry.world)) inquiry.planner.stray(budget);
  // Each rule that has been played is a step on the way to the win, which the relaxed plan may overlook.
  Coverage coverage(inquiry);
  const auto is_done = [&] {
    return !asks_all && is_answered(inquiry.world, inquiry.question, inquiry.evidence);
  };
  look_for_faults(inquiry, budget);
  while (!is_done() && budget.has_time()) {
    Budget for_coverage = budget.share(lacks_win(inquiry) ? 0.3 : 1);
    if (!coverage.attempt_all(for_coverage) && !lacks_win(inquiry)) break;
    find_way(inquiry, budget, asks_all ? 0.05 : 0.1);
    find_way_by_novelty(inquiry, budget.share(0.3));
    look_for_faults(inquiry, budget);
  }
  look_for_faults(inquiry, budget);
}

}  // namespace faden::check
