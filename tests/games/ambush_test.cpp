#include "games/ambush.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "drawn_grid.hpp"
#include "grid/steps.hpp"

namespace faden::games {
namespace {

// An enemy stands at the end of the lower corridor.
Ambush small_ambush() {
  const grid::Grid walls = drawn_grid({"#######",  //
                                       "..#....",  //
                                       "#.#.###",  //
                                       "#.....#",  //
                                       "#######"});
  return {{walls, {0, 1}, {6, 1}}, {{{5, 3}}}, {1, 2}, grid::Grid(7, 5)};
}

TEST(Ambush, AnEnemyIsRevealedFirstAndHitsFromThenOn) {
  Ambush ambush = small_ambush();
  EXPECT_FALSE(known_danger(ambush).at({2, 3}));
  EXPECT_EQ(step(ambush, south)->revealed, 1);
  EXPECT_EQ(ambush.health, ambush_health);
  EXPECT_TRUE(known_danger(ambush).at({2, 3}));
  EXPECT_EQ(step(ambush, east)->hits, 1);
  EXPECT_EQ(step(ambush, east)->hits, 1);
  EXPECT_EQ(step(ambush, north)->hits, 0);
  EXPECT_EQ(ambush.health, ambush_health - 2);
  EXPECT_TRUE(ambush.explored.at({1, 3}));
}

TEST(Ambush, WallsAndEnemiesBlockAndCostNothing) {
  Ambush ambush = small_ambush();
  EXPECT_FALSE(step(ambush, west));
  EXPECT_FALSE(step(ambush, {0, 0}));
  ambush.player = {4, 3};
  EXPECT_FALSE(step(ambush, east));
  EXPECT_EQ(ambush.steps, 0);
}

TEST(Ambush, TheGameEndsWithTheLastOfTheHealth) {
  Ambush ambush = small_ambush();
  ambush.health = 1;
  step(ambush, south);
  step(ambush, east);
  EXPECT_TRUE(is_over(ambush));
  EXPECT_FALSE(has_escaped(ambush));
  EXPECT_FALSE(step(ambush, east));
}

TEST(Ambush, SightEndsAtTen) {
  const grid::Grid hall(20, 1);
  Ambush ambush{{hall, {0, 0}, {19, 0}}, {{{12, 0}}}, {0, 0}, hall};
  EXPECT_EQ(step(ambush, east)->revealed, 0);
  EXPECT_EQ(step(ambush, east)->revealed, 1);
}

TEST(Ambush, EveryDealStartsHiddenAndCanBeCrossed) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Ambush ambush = deal_ambush(seed, static_cast<Difficulty>(seed % 3));
    EXPECT_EQ(ambush.enemies.size(), 5 + 2 * (seed % 3));
    for (const Enemy& enemy : ambush.enemies) EXPECT_FALSE(ambush.explored.at(enemy.at));
    const Crossing crossing = *safest_crossing(ambush);
    for (const grid::Point field : crossing.fields) step(ambush, field - ambush.player);
    EXPECT_TRUE(has_escaped(ambush)) << seed;
    EXPECT_GE(ambush.health, ambush_health / 2);
  }
}

TEST(Ambush, ASeedWithItsInputsReplaysExactly) {
  const auto play = [](std::uint64_t seed) {
    Ambush ambush = deal_ambush(seed, Difficulty::normal);
    Random inputs{7};
    for (int count = 0; count < 2000; ++count) step(ambush, grid::four_steps[inputs.below(4)]);
    return std::tuple{ambush.player, ambush.health, ambush.steps, ambush.enemies, ambush.explored};
  };
  EXPECT_TRUE(play(3) == play(3));
  EXPECT_FALSE(play(3) == play(4));
}

}  // namespace
}  // namespace faden::games
