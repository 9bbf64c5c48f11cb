#include "check/ratchet/ratchet.hpp"

#include <algorithm>

#include "check/gaps.hpp"
#include "check/ratchet/assurance.hpp"
#include "check/ratchet/guided/guided_search.hpp"
#include "check/usage.hpp"

namespace faden::check::ratchet {
namespace {

bool is_large_with_maps(const World& world) {
  constexpr std::size_t many_placings = 10'000;
  std::size_t tiles = 0;
  for (const Map& map : world.maps) tiles += map.tiles.size();
  const auto is_portable = [](const Item& item) { return !item.is(Trait::fixed); };
  return static_cast<std::size_t>(std::ranges::count_if(world.items, is_portable)) * tiles >= many_placings;
}

bool turns_count(const World& world) {
  bool counts = false;
  for_each_statement(world.code, world.end_of_turn, [&](StmtId id) {
    const Stmt& stmt = world.code[id];
    const bool assigns =
        stmt.op == Do::assign && world.variables[VarId{stmt.subject}].role != VarRole::system;
    counts = counts || assigns || stmt.op == Do::set_field;
    return true;
  });
  return counts;
}

// One half proves what cannot happen, and the other plays what can.
class JointProof {
 public:
  JointProof(const World& world, const Question& question, const Budget& budget)
      : world_(world), question_(question), budget_(budget.beside_another(0.5, is_settled_)) {}

  Evidence run() {
    if (budget_.limits().in_parallel) {
      budget_.limits().in_parallel([&] { prove(budget_); }, [&] { explore(); });
    } else {
      prove(budget_.share(0.7));
      explore();
    }
    if (is_settled_) return surveyed_;
    add_to(explored_, pursued_);
    add_assurance(world_, assurance_, explored_);
    return explored_;
  }

 private:
  void prove(const Budget& budget) {
    GuidedSearch search(world_, question_, budget);
    search.find_way();
    Budget share = budget.share(0.95);
    if (const std::optional<Path>& win = search.evidence().win)
      assurance_ = assure(world_, question_, search.starts(), search.relaxation(), *win, share);
    finish_half();
    search.pursue(assurance_.leads);
    pursued_ = search.evidence();
    pursued_.stop = std::max(pursued_.stop, share.stop());
  }

  void explore() {
    GuidedSearch search(world_, question_, budget_);
    search.find_way();
    search.find_examples();
    search.survey();
    surveyed_ = search.evidence();
    finish_half();
    search.find_faults();
    explored_ = search.evidence();
  }

  // Once no fault is left to find, the search for faults is called off.
  void finish_half() {
    if (++halves_done_ < 2) return;
    add_assurance(world_, assurance_, surveyed_);
    bool is_settled = surveyed_.win && surveyed_.knows_all_dead_ends;
    for (std::size_t claim = 0; claim < world_.claims.size(); ++claim)
      is_settled = is_settled && !is_claim_open(surveyed_, claim);
    is_settled_ = is_settled;
  }

  const World& world_;
  const Question& question_;
  std::atomic<bool> is_settled_ = false;
  std::atomic<int> halves_done_ = 0;
  Budget budget_;
  // Of the first half.
  Assurance assurance_;
  Evidence pursued_{world_};
  // Of the second.
  Evidence surveyed_{world_};
  Evidence explored_{world_};
};

}  // namespace
}  // namespace faden::check::ratchet

namespace faden::check {

bool suits_ratchet(const World& world, const Question& question) {
  // The model's planner seldom wins a Scott Adams game of full size, and the guided search does.
  constexpr int few_items = 30;
  if (world.dialect) return world.items.size() > few_items;
  return ratchet::is_large_with_maps(world) && ratchet::turns_count(world) &&
         (question.ending || has_winning_ending(world)) && !may_meet_gap(world, Evidence(world));
}

Evidence prove_by_ratchet(const World& world, const Question& question, const Budget& budget) {
  Evidence evidence = question.aim == Aim::everything && !question.from && !world.dialect
                          ? ratchet::JointProof(world, question, budget).run()
                          : ratchet::search_guided(world, question, budget);
  // These searches cannot put a clock back, so where that is allowed their dead ends may be none.
  if (!world.timing_allowed.empty()) evidence.fatal_moves.clear();
  return evidence;
}

}  // namespace faden::check
