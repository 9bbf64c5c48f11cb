#include "check/check.hpp"
#include "check/exhaustive.hpp"
#include "check/guided/guided.hpp"
#include "check/symbolic/symbolic.hpp"

// Which search runs when.
namespace faden::check {
namespace {

// So many take some milliseconds, and settle most small stories with the shortest paths.
std::size_t few_states(const World& world) {
  return 400'000 / (20 + static_cast<std::size_t>(world.items.size()));
}

// Up to here the paths are promised to be shortest.
constexpr std::size_t many_states = 1'000'000;

bool is_answered(const Question& question, const Evidence& evidence) {
  if (question.aim == Aim::everything) return evidence.judged_all_states;
  return evidence.saw_all_states || (question.aim == Aim::win && evidence.win);
}

// What holds however far a search came can be pooled.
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

// The searches that can be complete.
Evidence prove(const World& world, const Question& question, const Budget& budget) {
  Evidence symbolic = search_symbolically(world, question, budget.share(0.6));
  if (is_answered(question, symbolic))
    return with_shortest_paths(world, question, budget, std::move(symbolic));
  if (symbolic.stop == Stop::interrupted) return symbolic;
  Evidence exhaustive = search_exhaustively(world, question, budget);
  if (!is_answered(question, exhaustive)) add_to(exhaustive, std::move(symbolic));
  return exhaustive;
}

Evidence prove_or_guide(const World& world, const Question& question, const Budget& budget) {
  Evidence proof(world);
  Evidence guided(world);
  if (question.aim == Aim::coverage) return prove(world, question, budget);
  // No proof fits a Scott Adams game of any size.
  if (world.two_words) return search_guided(world, question, budget);
  if (budget.limits().in_parallel) {
    std::atomic<bool> is_settled = false;
    const auto run = [&](auto search, Evidence& evidence) {
      evidence = search(world, question, budget.beside_another(is_settled));
      if (is_answered(question, evidence)) is_settled = true;
    };
    budget.limits().in_parallel([&] { run(prove, proof); }, [&] { run(search_guided, guided); });
  } else {
    proof = prove(world, question, budget.share(0.5));
  }
  if (is_answered(question, proof)) return proof;
  // It has not run if the proof gave up early.
  if (guided.search.empty() && proof.stop != Stop::interrupted)
    guided = search_guided(world, question, budget);
  add_to(proof, std::move(guided));
  return proof;
}

}  // namespace

Evidence search(const World& world, const Question& question, const Budget& budget) {
  Evidence brief = search_exhaustively(world, question, budget.share(0.2), few_states(world));
  if (is_answered(question, brief) || brief.stop == Stop::interrupted) return brief;
  Evidence evidence = prove_or_guide(world, question, budget);
  brief.stop = Stop::none;
  add_to(evidence, std::move(brief));
  return evidence;
}

}  // namespace faden::check
