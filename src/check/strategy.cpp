#include "check/check.hpp"
#include "check/exhaustive.hpp"
#include "check/guided/guided.hpp"
#include "check/joint_proof.hpp"
#include "check/proofs.hpp"

// Which search runs when.
namespace faden::check {
namespace {

// So many take some milliseconds, and settle most small stories with the shortest paths.
std::size_t few_states(const World& world) {
  return 400'000 / (20 + static_cast<std::size_t>(world.items.size()));
}

Evidence prove_or_guide(const World& world, const Question& question, const Budget& budget) {
  Evidence proof(world);
  Evidence guided(world);
  if (question.aim == Aim::coverage) return prove(world, question, budget);
  // No proof fits a Scott Adams game of any size.
  if (world.dialect) return search_guided(world, question, budget);
  if (budget.limits().in_parallel) {
    if (suits_ratchet(world, question)) return prove_jointly(world, question, budget);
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
