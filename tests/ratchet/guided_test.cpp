#include "check/ratchet/guided/guided_search.hpp"

#include <gtest/gtest.h>

#include "check/exhaustive/exhaustive.hpp"
#include "check/random_story.hpp"
#include "check/replay.hpp"
#include "check/settings.hpp"
#include "compile/compile.hpp"

namespace faden::check::ratchet {
namespace {

const Limits no_limits;

Evidence relaxed_coverage(const World& world, const Question& question, const Budget& budget) {
  GuidedSearch search(world, question, budget);
  EXPECT_TRUE(search.relaxation().is_whole());
  return search.evidence();
}

void expect_covered(const World& world, const Evidence& real, const Evidence& relaxed) {
  for (const SiteId site : world.sites.ids())
    EXPECT_TRUE(!relaxed.unreachable_sites[site] || !real.reached_sites[site]) << world.sites[site].pos.line;
  for (const ItemId item : world.items.ids())
    EXPECT_TRUE(!relaxed.unreachable_items[item] || !real.reached_items[item]) << world.items[item].name;
}

void expect_true_findings(const World& world, const Evidence& oracle, const Evidence& guided) {
  ASSERT_EQ(guided.win.has_value(), oracle.win.has_value());
  if (guided.win) {
    EXPECT_EQ(outcome_of(world, replay(world, {}, *guided.win).value().after), Outcome::win);
  }
  for (std::size_t index = 0; index < world.claims.size(); ++index) {
    const auto& witness = guided.claim_witnesses[index];
    ASSERT_EQ(witness.has_value(), oracle.claim_witnesses[index].has_value());
    if (!witness) continue;
    const Claim& claim = world.claims[index];
    EXPECT_NE(holds(world, replay(world, {}, *witness).value().after, claim.condition),
              claim.kind == ClaimKind::always);
  }
  EXPECT_TRUE(guided.loops.empty() || !oracle.loops.empty());
  for (const auto& [fatal, path] : guided.fatal_moves) {
    EXPECT_TRUE(oracle.fatal_moves.contains(fatal)) << world.places[fatal.place].name << number(fatal.cause);
    const Question from_there{Aim::everything, replay(world, {}, path).value().after};
    if (fatal != guided.fatal_moves.begin()->first) continue;
    const Evidence real = search_exhaustively(world, from_there, Budget(no_limits));
    EXPECT_FALSE(real.win);
    expect_covered(world, real, relaxed_coverage(world, from_there, Budget(no_limits)));
  }
}

TEST(Guided, ReportsOnlyWhatTheExhaustiveSearchDoes) {
  const std::uint64_t stories = testing::setting("FADEN_STORIES", 300);
  int with_dead_ends = 0;
  int with_one_found = 0;
  for (std::uint64_t seed = 0; seed < stories && !HasFailure(); ++seed) {
    const std::string source = testing::random_story(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const World world = *compile("random.faden", source);
    const Evidence oracle = search_exhaustively(world, {}, Budget(no_limits), 5000);
    expect_covered(world, oracle, relaxed_coverage(world, {}, Budget(no_limits)));
    if (!oracle.knows_all_dead_ends) continue;
    const Evidence guided = search_guided(world, {}, Budget(no_limits));
    expect_true_findings(world, oracle, guided);
    with_dead_ends += oracle.fatal_moves.empty() ? 0 : 1;
    with_one_found += guided.fatal_moves.empty() ? 0 : 1;
  }
  fmt::print("found a dead end in {} of the {} stories that have one\n", with_one_found, with_dead_ends);
  EXPECT_GT(with_one_found * 2, with_dead_ends);
}

constexpr std::string_view chute = R"(story "Chute"
  start top
room top
  down -> pit
room pit
  north
    if has rope
      -> out
room attic
item rope "rope"
  in top
ending out win
)";

TEST(Guided, FindsWhatWasLeftBehind) {
  const World world = *compile("chute.faden", chute);
  const Evidence evidence = search_guided(world, {}, Budget(no_limits));
  EXPECT_EQ(evidence.win.value().moves.size(), 3U);
  ASSERT_EQ(evidence.fatal_moves.size(), 1U);
  const State stuck = replay(world, {}, evidence.fatal_moves.begin()->second).value().after;

  const Evidence hint = search_guided(world, {Aim::win, stuck}, Budget(no_limits));
  EXPECT_TRUE(hint.has_no_win && !hint.win);
  const Evidence coverage = relaxed_coverage(world, {Aim::everything, stuck}, Budget(no_limits));
  EXPECT_TRUE(coverage.unreachable_items[ItemId{0}]);
  EXPECT_TRUE(coverage.unreachable_sites[world.places[PlaceId{3}].site]);
}

TEST(Guided, TheRelaxationProvesAPlaceUnreachable) {
  const World world = *compile("chute.faden", chute);
  const Evidence coverage = relaxed_coverage(world, {}, Budget(no_limits));
  for (const Place& place : world.places)
    EXPECT_EQ(coverage.unreachable_sites[place.site], place.name == "attic");
}

}  // namespace
}  // namespace faden::check::ratchet
