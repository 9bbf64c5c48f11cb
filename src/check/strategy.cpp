#include "check/strategy.hpp"

#include <algorithm>

#include "check/exhaustive/exhaustive.hpp"
#include "check/ratchet/ratchet.hpp"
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

// A book that never turns back may have few states, however many its flags.
bool may_be_enumerated(const Model& model) {
  return !model.looks_huge() || !has_walkable_place(*model.world);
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
  const bool goes_to_ratchet = suits_ratchet(world_, question);
  if (!brief.win && !brief.has_no_win && goes_to_ratchet)
    brief = prove_by_ratchet(world_, question, budget.share(0.5));
  if (brief.win) return std::move(brief.win->moves);
  if (brief.has_no_win || goes_to_ratchet || inquiry() == nullptr) return std::nullopt;
  return inquiry_->planner.find_from(state, inquiry_->planner.goal_of_winning(), effort, budget);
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
  player.has_tried_deviations = prover.has_tried_deviations = !methods_.tries_deviations;
  std::mutex telling;
  player.on_fault = prover.on_fault = [&](const Evidence& evidence) {
    const std::scoped_lock lock(telling);
    if (on_fault) on_fault(evidence);
  };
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
      if (!model_->looks_small()) play(player, recordings, budget.share(0.25));
      if (!is_answered(world_, question_, player.evidence)) enumerate(budget.share(0.4), many_states);
    }
    if (!exact) play(player, recordings, budget);
    player.exchange();
    has_covered = true;
    has_played = exact || (question_.aim == Aim::win && is_answered(world_, question_, player.evidence));
  };
  const auto proves = [&] {
    states_ = prove(prover, methods_, budget_.beside_another(0.7, has_played));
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
  player.on_fault = nullptr;
  if (exact) return *std::move(exact);
  // The prover's fatal moves are surer to be the first that lose the story.
  if (prover.evidence.knows_all_dead_ends && !prover.evidence.fatal_moves.empty())
    player.evidence.fatal_moves.clear();
  for (const auto& [move, path] : prover.evidence.fatal_moves) player.evidence.fatal_moves.erase(move);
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
