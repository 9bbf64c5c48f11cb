#include "check/strategy.hpp"

#include <algorithm>
#include <cmath>

#include "check/coverage.hpp"
#include "check/exhaustive/exhaustive.hpp"
#include "check/ratchet/ratchet.hpp"
#include "check/symbolic/dead_ends.hpp"
#include "check/symbolic/refinement.hpp"
#include "check/symbolic/stuck_passages.hpp"
#include "check/symbolic/unreachable.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

// Up to here the paths are promised to be shortest.
constexpr std::size_t many_states = 1'000'000;

// So many take some milliseconds, and settle most small stories.
std::size_t few_states(const World& world) {
  return 400'000 / (20 + static_cast<std::size_t>(world.items.size()));
}

// A guess from the variables alone, and mostly far too high.
double bits_of_state(const Model& model) {
  double bits = 0;
  for (const VarId id : model.world->variables.ids()) {
    const ItemId item = model.item_located_by(id);
    const auto values = static_cast<double>(model.bounds[id].high - model.bounds[id].low + 1);
    const bool has_few = (item != Noun::none && !model.can_be_held[item]) || id == model.world->player.place;
    bits += std::log2(has_few ? std::min(values, 4.0) : values);
  }
  return bits;
}

bool looks_small(const Model& model) { return bits_of_state(model) < 36; }
bool looks_huge(const Model& model) { return bits_of_state(model) > 80; }

// A book that never turns back may have few states, however many its flags.
bool may_be_enumerated(const Model& model) { return !looks_huge(model) || !has_walkable_place(*model.world); }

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

// The exhaustive search cannot put a clock back, so where that is allowed its dead ends may be none.
Evidence exhaust(const World& world, const Question& question, const Budget& budget,
                 std::size_t most_states) {
  Evidence evidence = search_exhaustively(world, question, budget, most_states);
  if (!world.timing_allowed.empty() && !evidence.fatal_moves.empty()) {
    evidence.fatal_moves.clear();
    evidence.knows_all_dead_ends = false;
  }
  return evidence;
}

}  // namespace

bool is_answered(const World& world, const Question& question, const Evidence& evidence) {
  const bool knows_win = evidence.win || evidence.has_no_win;
  if (question.aim == Aim::win) return knows_win;
  bool is_whole =
      (knows_win || !has_winning_ending(world)) && evidence.knows_all_dead_ends && evidence.knows_all_loops;
  for (const SiteId site : world.sites.ids()) is_whole = is_whole && !is_open(world, evidence, site);
  for (const ItemId item : world.items.ids()) is_whole = is_whole && !is_open(evidence, item);
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim)
    is_whole = is_whole && !is_claim_open(evidence, claim);
  return is_whole;
}

Strategy::Strategy(const World& world, Question question, const Budget& budget, Methods methods)
    : world_(world), question_(std::move(question)), budget_(budget), methods_(methods) {}

const Model* Strategy::model() {
  if (!has_grounded_) {
    Budget budget = budget_.share(0.4);
    model_ = ground(world_, question_.forced_face, budget);
    has_grounded_ = true;
  }
  return model_ ? &*model_ : nullptr;
}

Inquiry* Strategy::inquiry() {
  if (!relaxation_ && model() != nullptr &&
      relaxation_.emplace(*model_, budget_.share(0.4), budget_).is_whole())
    inquiry_.emplace(*model_, *relaxation_, question_, Evidence(world_));
  return inquiry_ ? &*inquiry_ : nullptr;
}

std::optional<std::vector<Move>> Strategy::find_win(const State& state, int effort, Budget& budget) {
  const Question question{Aim::win, state, {}, question_.forced_face};
  Evidence brief = search_exhaustively(world_, question, budget, few_states(world_) / 8);
  if (!brief.win && !brief.has_no_win && suits_ratchet(world_, question))
    brief = prove_by_ratchet(world_, question, budget.share(0.5));
  if (brief.win) return std::move(brief.win->moves);
  if (brief.has_no_win || suits_ratchet(world_, question) || inquiry() == nullptr) return std::nullopt;
  return inquiry_->planner.find_from(state, inquiry_->planner.goal_of_winning(), effort, budget);
}

void Strategy::find_way(Inquiry& inquiry, Budget budget) {
  if (!question_.ending && !has_winning_ending(world_)) return;
  const Goal goal = inquiry.planner.goal_of_winning();
  Inquiry::Attempts& attempts = inquiry.attempts_to_win;
  attempts.round = 1;
  while (!inquiry.evidence.win && !inquiry.evidence.has_no_win && budget.has_time()) {
    const std::optional<Path> path = inquiry.attempt(goal, attempts, budget, inquiry.planner.plays().empty());
    if (path) inquiry.planner.learn(inquiry.shortened(*path, goal, budget_));
    inquiry.evidence.has_no_win = attempts.is_unreachable;
    inquiry.exchange();
  }
}

// What can happen is shown by plays.
void Strategy::play(Inquiry& inquiry, std::span<const Recording> recordings, Budget budget) {
  for (const Recording& recording : recordings)
    inquiry.planner.learn(path_through(world_, question_, recording));
  find_way(inquiry, budget.share(has_walkable_place(world_) ? 0.12 : 0.3));
  if (!has_walkable_place(world_) && question_.aim == Aim::everything) inquiry.planner.stray(budget);
  // Each rule that has been played is a step on the way to the win, which the relaxed plan may overlook.
  Coverage coverage(inquiry);
  const auto is_done = [&] {
    return question_.aim == Aim::win && is_answered(world_, question_, inquiry.evidence);
  };
  while (!is_done() && coverage.attempt_all(budget) && budget.has_time())
    find_way(inquiry, budget.share(question_.aim == Aim::win ? 0.2 : 0.05));
  find_way(inquiry, budget);
}

void Strategy::prove_rooms(Inquiry& inquiry, Budget& budget) {
  const Relaxed allowed = allowed_blocks(*model_);
  Precision precision = first_precision(*model_);
  const Judgement judgement =
      judge_dead_ends(inquiry, precision, budget.share(looks_huge(*model_) ? 1 : 0.7));
  if (judgement.states > 0) states_ = judgement.states;
  if (judgement.is_complete) {
    note_complete(inquiry, precision.relaxed);
    if (question_.aim == Aim::everything) prove_claims(inquiry, precision, budget.share(0.4));
    if (question_.aim == Aim::everything && !inquiry.evidence.has_no_win && states_ &&
        inquiry.evidence.fatal_moves.empty() && methods_.makes_timing_exact)
      make_timing_exact(inquiry, precision, budget);
    return;
  }
  if (!budget.has_time()) return;
  precision = {.relaxed = allowed, .is_concrete = true};
  if (judge_dead_ends(inquiry, precision, budget).is_complete) note_complete(inquiry, allowed);
}

// A clock changes the abstract state in each turn, so only a concrete search can take it as it is.
void Strategy::make_timing_exact(Inquiry& inquiry, Precision precision, Budget budget) {
  const Relaxed allowed = allowed_blocks(*model_);
  const auto judge = [&](const Budget& share) {
    const Stop stop = inquiry.evidence.stop;
    if (judge_dead_ends(inquiry, precision, share).is_complete) note_complete(inquiry, precision.relaxed);
    inquiry.evidence.stop = stop;
  };
  Relaxed with_clocks;
  for (const Block& block : model_->blocks) with_clocks.push_back(!block.clocks.empty());
  if (with_clocks != precision.relaxed) {
    constexpr double seconds_for_a_shorter_list = 1.5;
    precision.relaxed = with_clocks;
    judge(with_clocks == allowed ? budget.share(0.6) : budget.share(0.2, seconds_for_a_shorter_list));
  }
  constexpr double most_concrete_states = 1e11;
  const bool is_open = std::ssize(inquiry.evidence.relaxed_blocks) > std::ranges::count(allowed, true);
  if (is_open && *states_ < most_concrete_states) {
    precision = {.relaxed = allowed, .is_concrete = true};
    judge(budget.share(0.3));
  }
}

// What cannot happen is shown on diagrams.
void Strategy::prove(Inquiry& inquiry, Budget budget) {
  if (has_walkable_place(world_)) {
    prove_rooms(inquiry, budget);
  } else if (question_.aim == Aim::everything) {
    // Where all states can be told, that gives each fatal move and the doomed choices.
    Precision precision{.relaxed = allowed_blocks(*model_), .is_concrete = true};
    const Stop stop = inquiry.evidence.stop;
    const Judgement judgement = methods_.tells_all_states_of_a_book
                                    ? judge_dead_ends(inquiry, precision, budget.share(0.1, 1))
                                    : Judgement{};
    inquiry.evidence.stop = stop;
    if (judgement.is_complete) states_ = judgement.states;
    if (judgement.is_complete || !has_ending(world_) || judge_passages(inquiry, budget))
      note_complete(inquiry, judgement.is_complete ? precision.relaxed : Relaxed{});
  }
  if (question_.aim == Aim::everything) inquiry.evidence.knows_all_loops = judge_loops(inquiry, budget);
}

bool Strategy::is_small() const { return states_ && *states_ <= many_states && !question_.from; }

// One thread proves. The other plays, and enumerates: first if the story looks small, else with its spare
// time.
Evidence Strategy::search_side_by_side(const Evidence& known, std::span<const Recording> recordings,
                                       const std::function<void(const Evidence&)>& on_fault) {
  SharedEvidence shared{.evidence = known};
  Inquiry& player = *inquiry_;
  Inquiry prover(*model_, *relaxation_, question_, known);
  player.evidence = known;
  player.shared = prover.shared = &shared;
  prover.on_fault = on_fault;
  std::atomic<bool> has_played = false;
  std::atomic<bool> has_covered = false;
  std::atomic<bool> has_proved = false;
  std::optional<Evidence> exact;
  const auto enumerate = [&](const Budget& budget, std::size_t most_states) {
    if (!methods_.exhausts || has_played) return;
    Evidence found = exhaust(world_, question_, budget, most_states);
    if (is_answered(world_, question_, found)) exact = std::move(found);
    has_played = exact.has_value();
  };
  const auto plays = [&](const Budget& budget) {
    if (may_be_enumerated(*model_)) {
      if (!looks_small(*model_)) play(player, recordings, budget.share(0.25));
      if (!is_answered(world_, question_, player.evidence)) enumerate(budget.share(0.4), many_states);
    }
    if (!exact) play(player, recordings, budget);
    player.exchange();
    has_covered = true;
    has_played = exact || (question_.aim == Aim::win && is_answered(world_, question_, player.evidence));
  };
  const auto proves = [&] {
    prove(prover, budget_.beside_another(0.7, has_played));
    prover.exchange();
    const bool helps = budget_.limits().in_parallel && !is_small() && !has_played &&
                       !is_answered(world_, question_, prover.evidence);
    if (helps) play(prover, {}, budget_.beside_another(0.7, has_covered));
    prover.exchange();
    has_proved = question_.aim == Aim::everything || is_answered(world_, question_, prover.evidence);
  };
  if (budget_.limits().in_parallel) {
    budget_.limits().in_parallel(proves, [&] {
      plays(budget_.beside_another(0.3, has_proved));
      if (may_be_enumerated(*model_)) enumerate(budget_.beside_another(0.3, has_proved), SIZE_MAX);
    });
  } else {
    plays(budget_.share(0.2));
    proves();
  }
  player.exchange();
  player.shared = nullptr;
  if (exact) return *std::move(exact);
  add_to(player.evidence, prover.evidence);
  if (is_small()) enumerate(budget_, many_states);
  if (exact) return *std::move(exact);
  if (!is_answered(world_, question_, player.evidence)) play(player, {}, budget_);
  // A story that cannot be won has no dead ends to report.
  if (player.evidence.has_no_win && has_winning_ending(world_)) player.evidence.knows_all_dead_ends = true;
  return player.evidence;
}

Evidence Strategy::answer(std::span<const Recording> recordings,
                          const std::function<void(const Evidence&)>& on_fault) {
  const double brief_seconds = has_walkable_place(world_) ? 0.2 : 1;
  const bool goes_to_ratchet = suits_ratchet(world_, question_);
  const Budget first = goes_to_ratchet ? budget_.share(0.2) : budget_.share(0.2, brief_seconds);
  Evidence evidence =
      methods_.exhausts ? exhaust(world_, question_, first, few_states(world_)) : Evidence(world_);
  if (is_answered(world_, question_, evidence) || evidence.stop == Stop::interrupted) return evidence;
  evidence.stop = Stop::none;
  if (goes_to_ratchet) {
    add_to(evidence, prove_by_ratchet(world_, question_, budget_));
    return evidence;
  }
  if (inquiry() != nullptr) evidence = search_side_by_side(evidence, recordings, on_fault);
  const bool is_open = !is_answered(world_, question_, evidence);
  if (methods_.exhausts && is_open && (!inquiry_ || may_be_enumerated(*model_)) && budget_.has_time()) {
    Evidence exact = exhaust(world_, question_, budget_, SIZE_MAX);
    if (is_answered(world_, question_, exact)) return exact;
    add_to(evidence, exact);
  }
  if (!is_answered(world_, question_, evidence) && !budget_.has_time())
    evidence.stop = std::max(evidence.stop, budget_.stop());
  return evidence;
}

}  // namespace faden::check
