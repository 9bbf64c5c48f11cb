#include "check/proving.hpp"

#include <algorithm>

#include "check/symbolic/dead_ends.hpp"
#include "check/symbolic/stuck_passages.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

bool is_allowed(const World& world, const Block& block) {
  return !block.clocks.empty() && std::ranges::all_of(block.clocks, [&](const Clock& clock) {
    return std::ranges::count(world.timing_allowed, clock.variable) > 0;
  });
}

Relaxed allowed_blocks(const Model& model) {
  Relaxed relaxed;
  for (const Block& block : model.blocks) relaxed.push_back(is_allowed(*model.world, block));
  return relaxed;
}

void note_complete(Inquiry& inquiry, const Relaxed& relaxed) {
  inquiry.evidence.knows_all_dead_ends = true;
  inquiry.evidence.relaxed_blocks.clear();
  for (std::size_t index = 0; index < relaxed.size(); ++index) {
    if (!relaxed[index] || inquiry.evidence.has_no_win) continue;
    RelaxedBlock& block =
        inquiry.evidence.relaxed_blocks.emplace_back(RelaxedBlock{inquiry.model.blocks[index].pos, {}});
    for (const Clock& clock : inquiry.model.blocks[index].clocks) block.clocks.push_back(clock.variable);
  }
}

// The count of states, if the judgement is complete.
std::optional<double> judge(Inquiry& inquiry, Precision& precision, const Budget& budget,
                            Effort effort = Effort::full) {
  const std::optional<double> states = judge_dead_ends(inquiry, precision, effort, budget);
  if (states) note_complete(inquiry, precision.relaxed);
  return states;
}

// For a judgement that the verdict can do without, so that its end is not given as a reason.
std::optional<double> try_to_judge(Inquiry& inquiry, Precision& precision, const Budget& budget,
                                   Effort effort = Effort::full) {
  const Stop stop = inquiry.evidence.stop;
  const std::optional<double> states = judge(inquiry, precision, budget, effort);
  inquiry.evidence.stop = stop;
  return states;
}

Precision most_precise(const Model& model) { return {.relaxed = allowed_blocks(model), .is_concrete = true}; }

// For good: it neither goes round, nor is it a light that the player can fill again.
bool runs_out(const Model& model, const Clock& clock) {
  const auto fills = [&](const Transition& one) {
    return one.action && one.writes(clock.variable) &&
           std::ranges::all_of(one.updates, [&](const Update& update) {
             return update.variable == clock.variable || update.variable == model.control;
           });
  };
  return !clock.goes_round && (clock.lights.empty() || std::ranges::none_of(model.transitions, fills));
}

// Those that are allowed, or that only a concrete search could take as they are.
Relaxed hopeless_blocks(const Model& model, bool with_all_lights = false) {
  const auto is_hopeless = [&](const Clock& clock) {
    return runs_out(model, clock) || (with_all_lights && !clock.lights.empty());
  };
  Relaxed relaxed;
  for (const Block& block : model.blocks)
    relaxed.push_back(is_allowed(*model.world, block) || std::ranges::any_of(block.clocks, is_hopeless));
  return relaxed;
}

void make_timing_exact(Inquiry& inquiry, Precision precision, double states, const Budget& budget) {
  const Relaxed allowed = allowed_blocks(inquiry.model);
  for (const bool with_all_lights : {false, true}) {
    constexpr double seconds_for_a_shorter_list = 1.5;
    const Relaxed relaxed = hopeless_blocks(inquiry.model, with_all_lights);
    if (relaxed == precision.relaxed ||
        std::ssize(inquiry.evidence.relaxed_blocks) <= std::ranges::count(relaxed, true))
      continue;
    precision.relaxed = relaxed;
    Precision finer = precision;
    try_to_judge(inquiry, finer,
                 relaxed == allowed ? budget.share(0.6) : budget.share(0.2, seconds_for_a_shorter_list));
  }
  constexpr double most_concrete_states = 1e11;
  const bool is_open = std::ssize(inquiry.evidence.relaxed_blocks) > std::ranges::count(allowed, true);
  precision = most_precise(inquiry.model);
  if (is_open && states < most_concrete_states) try_to_judge(inquiry, precision, budget.share(0.3));
}

Proof prove_rooms(Inquiry& inquiry, Methods methods, Budget budget) {
  Precision precision{hopeless_blocks(inquiry.model)};
  if (has_winning_ending(inquiry.world)) precision.seeds.emplace();
  std::optional<double> states;
  const Relaxed all(precision.relaxed.size(), true);
  // Real turns are no dearer where they can be had, and then one judgement does.
  if (Precision exact = precision;
      methods.makes_timing_exact && exact.relaxed == allowed_blocks(inquiry.model) && exact.relaxed != all) {
    states = try_to_judge(inquiry, exact, budget.share(0.4), Effort::only_if_clean);
    if (states) precision = exact;
  }
  if (!states) {
    precision.relaxed = all;
    states = judge(inquiry, precision, budget.share(inquiry.model.looks_huge() ? 1 : 0.7));
  }
  if (!states && budget.has_time()) {
    precision = most_precise(inquiry.model);
    judge(inquiry, precision, budget);
  }
  if (!states || inquiry.question.aim != Aim::everything) return {states, {}};
  rule_out_by_watching(inquiry, Questions::invariants, precision, budget.share(0.4));
  if (methods.makes_timing_exact && !inquiry.evidence.has_no_win && inquiry.evidence.fatal_moves.empty())
    make_timing_exact(inquiry, precision, *states, budget);
  return {states, precision};
}

// Where all states can be told, that gives each fatal move and the doomed choices.
std::optional<double> prove_book(Inquiry& inquiry, Methods methods, const Budget& budget) {
  std::optional<double> states;
  Precision precision = most_precise(inquiry.model);
  if (methods.tells_all_states_of_a_book) states = try_to_judge(inquiry, precision, budget.share(0.1, 1));
  if (!states && (!has_ending(inquiry.world) || judge_passages(inquiry, budget))) note_complete(inquiry, {});
  return states;
}

}  // namespace

Proof prove(Inquiry& inquiry, Methods methods, Budget budget) {
  const bool asks_all = inquiry.question.aim == Aim::everything;
  Proof proof;
  if (has_walkable_place(inquiry.world))
    proof = prove_rooms(inquiry, methods, budget);
  else if (asks_all)
    proof.states = prove_book(inquiry, methods, budget);
  if (asks_all) inquiry.evidence.knows_all_loops = judge_loops(inquiry, budget);
  return proof;
}

}  // namespace faden::check
