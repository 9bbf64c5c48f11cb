#include <gtest/gtest.h>

#include "check/exhaustive.hpp"
#include "check/findings.hpp"
#include "check/random_story.hpp"
#include "check/replay.hpp"
#include "check/settings.hpp"
#include "check/symbolic/symbolic.hpp"
#include "compile/compile.hpp"

// The symbolic search against the exhaustive one.
namespace faden::check {
namespace {

constexpr std::size_t most_oracle_states = 20'000;

// All that must not depend on the search.
std::string verdict_of(const World& world, const Evidence& evidence) {
  std::string text =
      fmt::format("complete {} win {}\n", evidence.judged_all_states, evidence.win.has_value());
  for (const SiteId site : world.sites.ids()) {
    if (evidence.reached_sites[site] && world.sites[site].kind != SiteKind::turn)
      text += fmt::format("reached line {}\n", world.sites[site].pos.line);
  }
  for (const ItemId item : world.items.ids())
    text += evidence.reached_items[item] ? "seen " + world.items[item].name + "\n" : "";
  for (const auto& witness : evidence.claim_witnesses) text += fmt::format("claim {}\n", witness.has_value());
  for (const auto& [fatal, path] : evidence.fatal_moves) {
    text += fmt::format("fatal in {}: cause {}, action {} {} {} {}\n", world.places[fatal.place].name,
                        number(fatal.cause), number(fatal.action.kind), fatal.action.index,
                        number(fatal.action.noun1), number(fatal.action.noun2));
  }
  for (const ChoiceId choice : evidence.doomed) text += fmt::format("doomed {}\n", number(choice));
  return text + fmt::format("loops {}\n", !evidence.loops.empty());
}

bool can_win_from(const World& world, const State& state, const Limits& limits) {
  return search_exhaustively(world, {Aim::win, state}, Budget(limits)).win.has_value();
}

void expect_true_paths(const World& world, const Evidence& evidence, const Limits& limits) {
  const Report report =
      write_report(world, {}, evidence, evidence, [&](const State&) { return Evidence(world); });
  EXPECT_TRUE(report.complete) << report.undecided;
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim) {
    if (!evidence.claim_witnesses[claim]) continue;
    const auto played = replay(world, {}, *evidence.claim_witnesses[claim]);
    ASSERT_TRUE(played);
    EXPECT_NE(holds(world, played->after, world.claims[claim].condition),
              world.claims[claim].kind == ClaimKind::always);
  }
  if (!evidence.win || evidence.fatal_moves.empty()) return;
  const auto& [fatal, path] = *evidence.fatal_moves.rbegin();
  const auto played = replay(world, {}, path);
  ASSERT_TRUE(played);
  EXPECT_FALSE(can_win_from(world, played->after, limits));
  EXPECT_TRUE(path.moves.empty() || can_win_from(world, played->before, limits));
}

// The exhaustive search's evidence, unless the story is too large for it.
std::optional<Evidence> compare_searches(std::uint64_t seed) {
  const Limits limits;
  const std::string source = testing::random_story(seed);
  SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
  const auto world = compile("random.faden", source);
  EXPECT_TRUE(world) << format_error(world.error().front());
  if (!world) return std::nullopt;
  Evidence oracle = search_exhaustively(*world, {}, Budget(limits), most_oracle_states);
  if (!oracle.judged_all_states) return std::nullopt;
  // With all reductions, and with one or all of them off.
  const int off = static_cast<int>(seed % 5);
  const symbolic::Reductions fewer{off != 0 && off != 4, off != 1 && off != 4, off != 2, off != 3};
  for (const symbolic::Reductions reductions : {symbolic::Reductions{}, fewer}) {
    const Evidence evidence = search_symbolically(*world, {}, Budget(limits), reductions);
    EXPECT_EQ(verdict_of(*world, evidence), verdict_of(*world, oracle)) << evidence.obstacle;
    EXPECT_LE(evidence.states, oracle.states);
    expect_true_paths(*world, evidence, limits);
  }
  return oracle;
}

TEST(Agreement, TheSymbolicSearchFindsWhatTheExhaustiveOneDoes) {
  const std::uint64_t wanted = testing::setting("FADEN_STORIES", 500);
  std::uint64_t compared = 0;
  std::uint64_t with_dead_ends = 0;
  std::uint64_t seed = testing::setting("FADEN_FIRST_SEED", 0);
  for (; compared < wanted && !HasFailure(); ++seed) {
    const std::optional<Evidence> oracle = compare_searches(seed);
    compared += oracle ? 1 : 0;
    with_dead_ends += oracle && !oracle->fatal_moves.empty() ? 1 : 0;
  }
  EXPECT_GT(with_dead_ends * 10, compared);
  fmt::print("compared {} stories up to seed {}, {} of them with dead ends\n", compared, seed - 1,
             with_dead_ends);
}

TEST(Agreement, APathIsFoundThoughTheTurnChangesWhatIsForgotten) { EXPECT_TRUE(compare_searches(17'207)); }

}  // namespace
}  // namespace faden::check
