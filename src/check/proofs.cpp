#include "check/proofs.hpp"

#include "check/exhaustive.hpp"
#include "check/symbolic/symbolic.hpp"

namespace faden::check {

// Up to here the paths are promised to be shortest.
constexpr std::size_t many_states = 1'000'000;

bool is_answered(const Question& question, const Evidence& evidence) {
  if (question.aim == Aim::everything) return evidence.judged_all_states;
  return evidence.saw_all_states || (question.aim == Aim::win && evidence.win);
}

void add_to(Evidence& known, Evidence more) {
  for (const SiteId site : known.reached_sites.ids())
    known.reached_sites[site] = known.reached_sites[site] || more.reached_sites[site];
  for (const ItemId item : known.reached_items.ids())
    known.reached_items[item] = known.reached_items[item] || more.reached_items[item];
  if (more.win && (!known.win || more.win_is_shortest || more.win->moves.size() < known.win->moves.size())) {
    known.win = std::move(more.win);
    known.win_is_shortest = more.win_is_shortest;
  }
  for (std::size_t claim = 0; claim < known.claim_witnesses.size(); ++claim) {
    if (!known.claim_witnesses[claim]) known.claim_witnesses[claim] = std::move(more.claim_witnesses[claim]);
  }
  known.fatal_moves.merge(more.fatal_moves);
  known.doomed.merge(more.doomed);
  known.loops.merge(more.loops);
  known.saw_all_states = known.saw_all_states || more.saw_all_states;
  known.stop = std::max(known.stop, more.stop);
  known.states = std::max(known.states, more.states);
  if (known.obstacle.empty()) known.obstacle = std::move(more.obstacle);
}

Evidence with_shortest_paths(const World& world, const Question& question, const Budget& budget,
                             Evidence evidence) {
  if (question.aim == Aim::coverage || question.from || evidence.states > many_states) return evidence;
  Evidence exact = search_exhaustively(world, question, budget, many_states);
  if (is_answered(question, exact)) return exact;
  if (exact.win)
    std::tie(evidence.win, evidence.win_is_shortest) = std::pair(std::move(exact.win), exact.win_is_shortest);
  return evidence;
}

Evidence prove(const World& world, const Question& question, const Budget& budget) {
  Evidence symbolic = search_symbolically(world, question, budget.share(0.6));
  if (is_answered(question, symbolic))
    return with_shortest_paths(world, question, budget, std::move(symbolic));
  if (symbolic.stop == Stop::interrupted) return symbolic;
  Evidence exhaustive = search_exhaustively(world, question, budget);
  if (!is_answered(question, exhaustive)) add_to(exhaustive, std::move(symbolic));
  return exhaustive;
}

}  // namespace faden::check
