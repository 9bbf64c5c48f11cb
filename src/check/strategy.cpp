#include "check/strategy.hpp"

#include <algorithm>

#include "check/exhaustive/exhaustive.hpp"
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

// One thread proves. The other plays, and enumerates: first if the story looks small, else with its spare
// time.
class SideBySide {
 public:
  SideBySide(Inquiry& player, Inquiry& prover, Methods methods, const Budget& budget)
      : player_(player), prover_(prover), methods_(methods), budget_(budget) {}

  Evidence run(std::span<const Recording> recordings, const std::function<void(const Evidence&)>& on_fault) {
    run_both(recordings, on_fault);
    if (!exact_) take_over_proof();
    if (is_small()) enumerate(budget_, many_states);
    if (exact_) return *std::move(exact_);
    if (!has_answer(player_)) play(player_, {}, budget_);
    Evidence& evidence = player_.evidence;
    // A story that cannot be won has no dead ends to report.
    if (evidence.has_no_win && has_winning_ending(player_.world)) evidence.knows_all_dead_ends = true;
    return evidence;
  }

 private:
  static bool has_answer(const Inquiry& inquiry) {
    return is_answered(inquiry.world, inquiry.question, inquiry.evidence);
  }
  bool is_small() const { return states_ && *states_ <= many_states && !player_.question.from; }

  void run_both(std::span<const Recording> recordings, const std::function<void(const Evidence&)>& on_fault) {
    SharedEvidence shared{.evidence = player_.evidence};
    std::mutex telling;
    player_.shared = prover_.shared = &shared;
    prover_.begins_at_the_end = true;
    player_.has_tried_deviations = prover_.has_tried_deviations = !methods_.tries_deviations;
    player_.on_fault = prover_.on_fault = [&](const Evidence& evidence) {
      const std::scoped_lock lock(telling);
      if (on_fault) on_fault(evidence);
    };
    if (budget_.limits().in_parallel) {
      const auto second = [&] {
        run_player(recordings, budget_.beside_another(0.3, has_proved_));
        if (may_be_enumerated(player_.model)) enumerate(budget_.beside_another(0.3, has_proved_), SIZE_MAX);
      };
      budget_.limits().in_parallel([&] { run_prover(); }, second);
    } else {
      run_player(recordings, budget_.share(0.2));
      run_prover();
    }
    player_.exchange();
    player_.shared = prover_.shared = nullptr;
    player_.on_fault = prover_.on_fault = nullptr;
  }

  void enumerate(const Budget& budget, std::size_t most_states) {
    if (!methods_.exhausts || is_settled_) return;
    Evidence found = exhaust(player_.world, player_.question, budget, most_states);
    if (is_answered(player_.world, player_.question, found)) exact_ = std::move(found);
    is_settled_ = exact_.has_value();
  }

  void run_player(std::span<const Recording> recordings, const Budget& budget) {
    if (may_be_enumerated(player_.model)) {
      if (!player_.model.looks_small()) play(player_, recordings, budget.share(0.25));
      if (!has_answer(player_)) enumerate(budget.share(0.4), many_states);
    }
    if (!exact_) play(player_, recordings, budget);
    player_.exchange();
    has_played_ = true;
    is_settled_ = exact_ || (player_.question.aim == Aim::win && has_answer(player_));
  }

  // A story is seldom asked for a walkthrough that it does not have.
  void help_to_solve() {
    constexpr int rounds = 4;
    const Budget budget = budget_.beside_another(0.7, is_settled_).share(0.8);
    for (int round = 0; round < rounds; ++round) find_way_by_novelty(prover_, budget);
  }

  void run_prover() {
    const bool is_alone = !budget_.limits().in_parallel;
    if (!is_alone && prover_.question.aim == Aim::win && !prover_.question.from) help_to_solve();
    const Proof proof =
        has_answer(prover_) ? Proof{} : prove(prover_, methods_, budget_.beside_another(0.7, is_settled_));
    states_ = proof.states;
    const auto has_work = [&] {
      prover_.exchange();
      return !is_settled_ && !has_answer(prover_) && (!is_small() || !methods_.exhausts);
    };
    const Budget helping = budget_.beside_another(0.7, has_played_);
    if (proof.precision) {
      if (!is_alone && has_work()) play(prover_, {}, helping.share(0.2));
      if (has_work())
        rule_out_by_watching(prover_, Questions::all, *proof.precision,
                             (is_alone ? budget_ : helping).share(0.3));
    }
    if (!is_alone && has_work()) play(prover_, {}, helping);
    prover_.exchange();
    has_proved_ = prover_.question.aim == Aim::everything || has_answer(prover_);
  }

  // The prover's fatal moves are surer to be the first that lose the story.
  void take_over_proof() {
    const Evidence& proof = prover_.evidence;
    if (proof.knows_all_dead_ends && !proof.fatal_moves.empty()) player_.evidence.fatal_moves.clear();
    for (const auto& [move, path] : proof.fatal_moves) player_.evidence.fatal_moves.erase(move);
    add_to(player_.evidence, proof);
  }

  Inquiry& player_;
  Inquiry& prover_;
  Methods methods_;
  Budget budget_;
  std::optional<Evidence> exact_;         // of a whole enumeration
  std::optional<double> states_;          // the prover's rough count
  std::atomic<bool> is_settled_ = false;  // by the player alone, so that no proof is needed
  std::atomic<bool> has_played_ = false;
  std::atomic<bool> has_proved_ = false;
};

}  // namespace

Strategy::Strategy(const World& world, Question question, const Budget& budget, Methods methods)
    : world_(world), question_(std::move(question)), budget_(budget), methods_(methods) {}

const Model* Strategy::model() {
  if (!has_grounded_) {
    Budget budget = budget_.share(0.4);
    model_ = ground(world_, question_, budget);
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
  if (brief.win) return std::move(brief.win->moves);
  if (brief.has_no_win || inquiry() == nullptr) return std::nullopt;
  return inquiry_->planner.find_from(state, inquiry_->planner.goal_of_winning(), effort, budget);
}

Evidence Strategy::answer(std::span<const Recording> recordings,
                          const std::function<void(const Evidence&)>& on_fault) {
  const double brief_seconds = has_walkable_place(world_) ? 0.2 : 1;
  const Budget first = budget_.share(0.2, brief_seconds);
  Evidence evidence =
      methods_.exhausts ? exhaust(world_, question_, first, few_states(world_)) : Evidence(world_);
  if (is_answered(world_, question_, evidence) || evidence.stop == Stop::interrupted) return evidence;
  evidence.stop = Stop::none;
  if (inquiry() != nullptr) {
    inquiry_->evidence = evidence;
    Inquiry prover(*model_, *relaxation_, question_, evidence);
    evidence = SideBySide(*inquiry_, prover, methods_, budget_).run(recordings, on_fault);
  }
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
