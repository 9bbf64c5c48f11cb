#include "check/joint_proof.hpp"

#include "check/gaps.hpp"
#include "check/guided/guided_search.hpp"
#include "check/proofs.hpp"
#include "check/ratchet/ratchet.hpp"
#include "check/symbolic/symbolic.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

class JointProof {
 public:
  JointProof(const World& world, const Question& question, const Budget& budget)
      : world_(world), question_(question), budget_(budget.beside_another(is_settled_)) {}

  Evidence run() {
    budget_.limits().in_parallel([&] { assure(); }, [&] { explore(); });
    if (is_answered(question_, proof_)) return proof_;
    if (!guided_ && proof_.stop != Stop::interrupted) explore();
    if (guided_) add_to(proof_, *std::move(guided_));
    if (guide_) add_assurance(world_, assurance_, guide_->relaxation(), proof_);
    return proof_;
  }

 private:
  void assure() {
    constexpr double seconds_for_a_small_story = 0.5;
    proof_ = search_symbolically(world_, question_, budget_.share(0.2, seconds_for_a_small_story));
    if (is_answered(question_, proof_)) {
      proof_ = with_shortest_paths(world_, question_, budget_, std::move(proof_));
    } else if (proof_.stop != Stop::interrupted) {
      guide_.emplace(world_, question_, budget_);
      guide_->find_way();
      if (const std::optional<Path>& win = guide_->evidence().win)
        assurance_ = prove_by_ratchet(world_, question_, guide_->starts(), guide_->relaxation(), *win,
                                      budget_.share(0.85));
      finish_half();
      if (is_settled_) return;
      guide_->pursue(assurance_.leads);
      add_to(proof_, guide_->evidence());
      Evidence glimpse = std::exchange(proof_, prove(world_, question_, budget_));
      if (!is_answered(question_, proof_)) add_to(proof_, std::move(glimpse));
    }
    if (is_answered(question_, proof_)) is_settled_ = true;
  }

  void explore() {
    GuidedSearch search(world_, question_, budget_);
    search.find_way();
    search.find_examples();
    search.survey();
    surveyed_ = search.evidence();
    finish_half();
    search.find_faults();
    guided_ = search.evidence();
  }

  void finish_half() {
    if (++halves_done_ < 2) return;
    add_assurance(world_, assurance_, guide_->relaxation(), surveyed_);
    if (surveyed_.judged_all_states) is_settled_ = true;
  }

  const World& world_;
  const Question& question_;
  std::atomic<bool> is_settled_ = false;
  std::atomic<int> halves_done_ = 0;
  Budget budget_;
  // Of the first thread.
  Evidence proof_{world_};
  std::optional<GuidedSearch> guide_;
  Assurance assurance_;
  // Of the second.
  Evidence surveyed_{world_};
  std::optional<Evidence> guided_;
};

}  // namespace

bool suits_ratchet(const World& world, const Question& question) {
  bool turns_count = false;
  for_each_statement(world.code, world.end_of_turn, [&](StmtId id) {
    const Stmt& stmt = world.code[id];
    const bool assigns =
        stmt.op == Do::assign && world.variables[VarId{stmt.subject}].role != VarRole::system;
    turns_count = turns_count || assigns || stmt.op == Do::set_field;
    return true;
  });
  return turns_count && question.aim == Aim::everything && !question.from && has_winning_ending(world) &&
         !may_meet_gap(world, Evidence(world));
}

Evidence prove_jointly(const World& world, const Question& question, const Budget& budget) {
  return JointProof(world, question, budget).run();
}

}  // namespace faden::check
