#include "odds/best_play.hpp"

#include <cmath>

#include "check/random_story.hpp"
#include "check/settings.hpp"
#include "odds/confidence.hpp"
#include "odds/enumeration.hpp"
#include "odds/learning.hpp"
#include "odds/liveness.hpp"
#include "odds/plain_solver.hpp"
#include "support/playing.hpp"

namespace faden::odds {
namespace {

// The player must rest before the fight, can flee back to do so again, and may walk to and fro for ever.
constexpr std::string_view duel = R"(story "Duel"
  start camp
var skill: 5..7 = 1d3 + 4
var life: 0..4 = 2
var foe: 0..2 = 0
var meals: 0..2 = 2
passage camp
  choice "Stroll" -> meadow
  choice "Eat" if meals > 0
    set meals -= 1
    set life += 1
  choice "Jump off the cliff" -> dead
passage meadow
  choice "Back" -> camp
  choice "Attack"
    set foe = 2
    -> fight
passage fight
  choice "Flee" -> camp
  choice "Strike"
    if 2d6 <= skill
      set foe -= 1
    else
      set life -= 1
    if foe = 0
      -> won
whenever life = 0
  -> dead
ending won win
ending dead lose
)";

// Each look at the clock takes a second.
check::Limits limits_of(int looks) {
  return {.seconds = static_cast<double>(looks), .elapsed = [now = 0.0]() mutable { return now++; }};
}

TEST(BestPlay, WinsThroughTheEngineAsOftenAsIsClaimed) {
  const auto world = testing::story_from(duel);
  const check::Limits limits;
  check::Budget budget(limits);
  Enumeration enumeration(*world, budget);
  ASSERT_TRUE(enumeration.explore(budget));
  enumeration.solve(budget);
  const Policy policy = enumeration.policy();

  constexpr int games = 100'000;
  int wins = 0;
  Playout view(*world);
  view.begin(0, 0);
  for (int seed = 0; seed < games; ++seed) {
    Game game(*world, Random{static_cast<std::uint64_t>(seed)}.next());
    for (game.start(); !outcome_of(*world, game.state());) {
      view.go_on_from(game.state().values);
      const std::optional<Action> action = policy(view, view.actions());
      ASSERT_TRUE(action && is_offered(*world, game.state(), *action));
      game.step(*action);
    }
    wins += outcome_of(*world, game.state()) == Outcome::win ? 1 : 0;
  }
  const double claimed = enumeration.chance().low;
  fmt::print("claimed {:.5f}, won {} of {}\n", claimed, wins, games);
  EXPECT_NEAR(static_cast<double>(wins) / games, claimed, 3 * std::sqrt(claimed * (1 - claimed) / games));
}

// A chance to win and a risk with every move, so that the odds depend on the way there.
std::string story_with_dice(std::uint64_t seed) {
  testing::RandomStory story(seed);
  const std::string text = seed % 4 == 0 ? story.write() : story.write_book();
  return text + "every turn\n  if 1d8 = 1\n    -> lost\n";
}

TEST(BestPlay, AgreesWithPlainValueIteration) {
  const std::uint64_t wanted = testing::setting("FADEN_STORIES", 150);
  std::uint64_t uncertain = 0;
  for (std::uint64_t seed = 0, compared = 0; compared < wanted; ++seed) {
    const std::string source = story_with_dice(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const auto world = testing::story_from(source);
    const std::optional<double> plain = testing::PlainSolver(*world).solve();
    if (!plain) continue;
    ++compared;
    uncertain += *plain > 0 && *plain < 0.999 ? 1 : 0;
    const check::Limits limits;
    const Chance chance = enumerated_chance(*world, check::Budget(limits));
    EXPECT_NEAR(chance.low, *plain, 1e-6);
    EXPECT_NEAR(chance.high, *plain, 1e-6);
  }
  EXPECT_GT(uncertain, wanted / 10);
}

TEST(BestPlay, BoundsHoldWheneverTheTimeRunsOut) {
  const auto world = testing::story_from(duel);
  const double exact = *testing::PlainSolver(*world).solve();
  for (int looks = 0; looks < 60; looks += 3) {
    const check::Limits limits = limits_of(looks);
    const Chance chance = best_play(*world, check::Budget(limits)).chance;
    EXPECT_LE(chance.low, exact + 1e-9) << looks;
    EXPECT_GE(chance.high, exact) << looks;
  }
}

TEST(Learning, ComesCloseToTheBestPlay) {
  const auto world = testing::story_from(duel);
  const double exact = *testing::PlainSolver(*world).solve();
  const check::Limits limits = limits_of(10'000);
  const Policy policy = learn_policy(*world, {}, limits.seconds, check::Budget(limits));
  const check::Limits endless;
  const Score score = sample(*world, policy, {10'000, 1, most_learnt_moves}, check::Budget(endless)).score;
  EXPECT_LT(least_chance(score, score.games), exact);
  EXPECT_GT(least_chance(score, score.games), exact - 0.08);
}

TEST(Confidence, AllGamesWonIsNotYetSure) {
  EXPECT_NEAR(least_chance({1000, 1000}, 1000), std::pow(1e-12, 1.0 / 1000), 1e-9);
  EXPECT_EQ(least_chance({1000, 0}, 1000), 0);
}

TEST(Liveness, ForgetsWhatIsNeverReadAgain) {
  const auto world = testing::story_from(R"(story "Chapters"
  start one
var password = false
var foe: 0..3 = 0
item key
page sheet "Sheet" key s
  choice "Close"
    back
passage one
  choice "Listen"
    set password = true
    move key to player
  choice "Speak" if password -> two
passage two
  set foe = 1d3
  if password
    | You still remember it.
  choice "Unlock" if has key and foe < 3 -> won
ending won win
)");
  const auto live = live_variables(*world);
  const auto live_names = [&](PlaceId place) {
    std::string names = live[place][world->items[ItemId{0}].field(Field::location)] ? "key" : "";
    for (const VarId id : world->variables.ids()) {
      if (world->variables[id].role == VarRole::declared && live[place][id])
        names += " " + world->variables[id].name;
    }
    return names;
  };
  EXPECT_EQ(live_names(world->start), "key password");
  EXPECT_EQ(live_names(PlaceId{number(world->start) + 1}), "key foe");
}

}  // namespace
}  // namespace faden::odds
