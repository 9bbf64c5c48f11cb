#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <ctime>

#include "check/exhaustive/exhaustive.hpp"
#include "check/replay.hpp"
#include "check/settings.hpp"
#include "check/timing_oracle.hpp"
#include "check/verdict.hpp"
#include "compile/compile.hpp"

// The searches for large stories against the exhaustive one.
namespace faden::check {

struct Comparison {
  bool can_be_won = false;
  bool has_dead_end = false;
  bool knows_dead_ends = false;
  bool is_answered = false;
  bool is_relaxed = false;
  bool misses_a_cause = false;
};

class Referee {
 public:
  Referee(const World& world, Question question) : world_(world), question_(std::move(question)) {}

  // Nothing if the story is too large for the exhaustive search.
  std::optional<Comparison> compare(Methods methods, double seconds) const {
    return compare(methods, in_processor_time(seconds));
  }

  // A search that runs out of time after so many looks at the clock may know less, but nothing false.
  void compare_cut_short(Methods methods, int looks) const {
    int count = 0;
    compare(methods, Limits{.seconds = static_cast<double>(looks), .elapsed = [&] { return ++count; }});
  }

  // As for a hint: from the states just before and after a fatal move.
  void compare_hints(double seconds) const {
    if (!oracle_.win || oracle_.fatal_moves.empty()) return;
    const Path& path = oracle_.fatal_moves.rbegin()->second;
    const Replay played = replay(world_, question_, path).value();
    const auto hint = [&](const State& state) {
      const Limits limits = in_processor_time(seconds);
      return Strategy(world_, {Aim::win, state, {}, question_.forced_face}, Budget(limits),
                      {.exhausts = false})
          .answer();
    };
    EXPECT_FALSE(hint(played.after).win) << "a hint in a lost game";
    EXPECT_FALSE(!path.moves.empty() && hint(played.before).has_no_win) << "a game is given up too early";
  }

  // In a small story the planner leaves the slicer little to do, so this asks it directly.
  void compare_slices(Random random, double seconds) const {
    const Limits limits = in_processor_time(seconds);
    Budget budget(limits);
    const std::optional<Model> model = ground(world_, question_, budget);
    if (!model) return;
    const Relaxation relaxation(*model, budget, budget);
    if (!relaxation.is_whole()) return;
    Inquiry inquiry(*model, relaxation, question_, Evidence(world_));
    for (int count = 0; count < 4; ++count) {
      const SiteId site{random.below(world_.sites.size())};
      Target target;
      for (const Trigger& trigger : model->triggers[site])
        target.push_back({inquiry.relaxation.predicates(trigger.guard)});
      std::set<VarId> slice;
      EXPECT_FALSE(inquiry.slicer.decide(target, slice, budget).is_unreachable &&
                   oracle_.reached_sites[site] && world_.sites[site].kind != SiteKind::turn)
          << "reached: line " << line_of(site);
    }
  }

 private:
  static constexpr std::size_t most_states = 10'000;

  // So that a busy machine decides as much as an idle one.
  static Limits in_processor_time(double seconds) {
    const auto elapsed = [began = std::clock()] {
      return static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
    };
    return {.seconds = seconds, .elapsed = elapsed};
  }

  std::optional<Comparison> compare(Methods methods, const Limits& limits) const {
    if (!oracle_.knows_all_dead_ends) return std::nullopt;
    Strategy strategy(world_, question_, Budget(limits), methods);
    const Evidence evidence = strategy.answer();
    expect_same_coverage(evidence);
    expect_same_win(evidence);
    expect_same_claims(evidence);
    expect_same_loops(evidence);
    if (strategy.model() != nullptr) expect_same_dead_ends(*strategy.model(), evidence);
    for (const ChoiceId choice : evidence.doomed)
      EXPECT_TRUE(oracle_.doomed.contains(choice) || !oracle_.fatal_moves.empty() || !oracle_.win)
          << "not doomed: line " << line_of(world_.choices[choice].site);
    const Report report = write_report(world_, question_, evidence, &strategy, Budget(limits));
    EXPECT_FALSE(report.dead_ends == false && world_.timing_allowed.empty() && !oracle_.fatal_moves.empty())
        << "a wrong proof";
    return Comparison{oracle_.win.has_value(),          !oracle_.fatal_moves.empty(),
                      evidence.knows_all_dead_ends,     is_answered(world_, question_, evidence),
                      !evidence.relaxed_blocks.empty(), misses_a_cause(strategy.model(), evidence)};
  }

  int line_of(SiteId site) const { return world_.sites[site].pos.line; }

  void expect_same_coverage(const Evidence& evidence) const {
    for (const SiteId site : world_.sites.ids()) {
      if (world_.sites[site].kind == SiteKind::turn) continue;
      EXPECT_FALSE(evidence.reached_sites[site] && !oracle_.reached_sites[site])
          << "not reached: line " << line_of(site);
      EXPECT_FALSE(evidence.unreachable_sites[site] && oracle_.reached_sites[site])
          << "reached: line " << line_of(site);
    }
    for (const ItemId item : world_.items.ids()) {
      EXPECT_FALSE(evidence.reached_items[item] && !oracle_.reached_items[item])
          << "not seen: " << world_.items[item].name;
      EXPECT_FALSE(evidence.unreachable_items[item] && oracle_.reached_items[item])
          << "seen: " << world_.items[item].name;
    }
  }

  void expect_same_win(const Evidence& evidence) const {
    EXPECT_FALSE(evidence.has_no_win && oracle_.win) << "it can be won";
    if (!evidence.win) return;
    const auto played = replay(world_, question_, *evidence.win);
    EXPECT_TRUE(played && outcome_of(world_, played->after) == Outcome::win)
        << "the walkthrough does not win";
  }

  void expect_same_claims(const Evidence& evidence) const {
    for (std::size_t index = 0; index < world_.claims.size(); ++index) {
      const Claim& claim = world_.claims[index];
      EXPECT_FALSE(evidence.has_no_witness[index] && oracle_.claim_witnesses[index])
          << "the claim has a witness";
      if (!evidence.claim_witnesses[index]) continue;
      const auto played = replay(world_, question_, *evidence.claim_witnesses[index]);
      EXPECT_TRUE(played &&
                  holds(world_, played->after, claim.condition) != (claim.kind == ClaimKind::always))
          << "a false witness";
    }
  }

  void expect_same_loops(const Evidence& evidence) const {
    EXPECT_TRUE(evidence.loops.empty() || !oracle_.loops.empty()) << "a false loop";
    EXPECT_FALSE(evidence.knows_all_loops && evidence.loops.empty() && !oracle_.loops.empty())
        << "a missed loop";
  }

  void expect_same_dead_ends(const Model& model, const Evidence& evidence) const {
    // A story that cannot be won has no dead ends to report.
    if (has_winning_ending(world_) && !oracle_.win) return;
    EXPECT_TRUE(evidence.fatal_moves.empty() || !oracle_.fatal_moves.empty()) << "a false dead end";
    if (oracle_.fatal_moves.empty()) return;
    testing::TimingOracle real(model, question_, {});
    ASSERT_TRUE(real.explore(most_states));
    EXPECT_TRUE(real.has_dead_end()) << "the oracles differ";
    for (const auto& [fatal, path] : evidence.fatal_moves) {
      const auto played = replay(world_, question_, path);
      ASSERT_TRUE(played) << "a fatal path does not play";
      EXPECT_FALSE(real.is_good(played->after)) << "not fatal, in " << world_.places[fatal.place].name;
      // A clock may have lost the story earlier, and only rooms that must not be dead ends are proved
      // winnable.
      const bool is_sure = evidence.knows_all_dead_ends && !path.moves.empty() && model.blocks.empty() &&
                           is_walkable(world_.places[place_of(world_, played->before)].kind) &&
                           !holds(world_, played->before, world_.dead_ends_allowed);
      EXPECT_TRUE(!is_sure || real.is_good(played->before))
          << "lost before the fatal move, in " << world_.places[fatal.place].name;
    }
    if (!evidence.knows_all_dead_ends || !evidence.fatal_moves.empty()) return;
    std::vector<Block> relaxed;
    relaxed.reserve(evidence.relaxed_blocks.size());
    for (const RelaxedBlock& block : evidence.relaxed_blocks)
      relaxed.push_back(*std::ranges::find(model.blocks, block.pos, &Block::pos));
    testing::TimingOracle timed(model, question_, relaxed);
    EXPECT_FALSE(timed.explore(10 * most_states) && timed.has_dead_end())
        << "a missed dead end, with " << relaxed.size() << " relaxed blocks";
  }

  // Where a move is one step, each fatal action should be shown somewhere.
  bool misses_a_cause(const Model* model, const Evidence& evidence) const {
    const auto is_cut = [](const Transition& step) { return step.to != Control::prompt; };
    if (!evidence.knows_all_dead_ends || !has_walkable_place(world_) || model == nullptr ||
        std::ranges::any_of(model->transitions, is_cut))
      return false;
    std::set<Action> missed;
    for (const auto& [fatal, path] : oracle_.fatal_moves) missed.insert(fatal.action);
    for (const auto& [fatal, path] : evidence.fatal_moves) missed.erase(fatal.action);
    return !missed.empty();
  }

  const World& world_;
  Question question_;
  Limits no_limits_;
  Evidence oracle_ = search_exhaustively(world_, question_, Budget(no_limits_), most_states);
};

}  // namespace faden::check
