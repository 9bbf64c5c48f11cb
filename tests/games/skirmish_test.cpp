#include "games/skirmish.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "drawn_grid.hpp"
#include "games/computer.hpp"

namespace faden::games {
namespace {

Unit fresh(int side, Role role, grid::Point at) { return {side, role, at, abilities(role).health}; }

grid::Grid yard() {
  return drawn_grid({"............",  //
                     "....####....",  //
                     "............"});
}

std::vector<Order> play_out(Skirmish& skirmish) {
  std::vector<Order> orders;
  while (!winner(skirmish) && skirmish.round < 100) {
    orders.push_back(choose_order(skirmish.sides[skirmish.turn]));
    if (!obey(skirmish, orders.back())) {
      ADD_FAILURE() << "the computer gave an order that the rules refuse";
      break;
    }
  }
  return orders;
}

TEST(Skirmish, AUnitMovesAsFarAsItsSpeedAndNotIntoAnything) {
  Skirmish game = start_skirmish(yard(), {fresh(0, Role::archer, {4, 0}), fresh(0, Role::guard, {3, 0}),
                                          fresh(1, Role::scout, {11, 2})});
  for (const grid::Point way : {south, north, west, grid::Point{2, 0}}) {
    EXPECT_FALSE(obey(game, Move{Role::archer, way}));
  }
  EXPECT_FALSE(obey(game, Move{Role::scout, east}));
  int steps = 0;
  while (obey(game, Move{Role::archer, east})) ++steps;
  EXPECT_EQ(steps, abilities(Role::archer).speed);
}

TEST(Skirmish, AnArcherNeedsALineAndASpotter) {
  const Unit enemy = fresh(1, Role::guard, {9, 0});
  const Shoot shot{Role::archer, enemy.at};
  Skirmish alone = start_skirmish(yard(), {fresh(0, Role::archer, {0, 0}), enemy});
  EXPECT_FALSE(obey(alone, shot));
  Skirmish walled =
      start_skirmish(yard(), {fresh(0, Role::archer, {3, 2}), fresh(0, Role::scout, {1, 0}), enemy});
  EXPECT_FALSE(obey(walled, shot));

  Skirmish spotted =
      start_skirmish(yard(), {fresh(0, Role::archer, {0, 0}), fresh(0, Role::scout, {1, 0}), enemy});
  EXPECT_FALSE(obey(spotted, Shoot{Role::scout, enemy.at}));
  EXPECT_TRUE(spotted.sides[1].contacts.empty());
  EXPECT_TRUE(obey(spotted, shot));
  EXPECT_EQ(spotted.sides[1].units[0].health, 4);
  EXPECT_FALSE(obey(spotted, shot));
  EXPECT_FALSE(obey(spotted, Move{Role::archer, south}));
  // The shot gives the archer's place away, but does not keep it in sight.
  EXPECT_EQ(spotted.sides[1].contacts, (std::vector<Contact>{{fresh(0, Role::archer, {0, 0}), false}}));
}

TEST(Skirmish, AnEnemyThatLeavesSightIsMarkedWhereItWasLastSeen) {
  Skirmish game = start_skirmish(yard(), {fresh(0, Role::scout, {8, 0}), fresh(1, Role::guard, {4, 0})});
  for (const grid::Point way : {south, south, west}) ASSERT_TRUE(obey(game, Move{Role::scout, way}));
  EXPECT_EQ(game.sides[1].contacts, (std::vector<Contact>{{fresh(0, Role::scout, {8, 0}), false}}));
}

TEST(Skirmish, AFallenSideIsPassedOverAndTheLastOneWins) {
  Skirmish game = start_skirmish(
      yard(), {fresh(0, Role::guard, {0, 0}), {1, Role::scout, {1, 0}, 1}, {2, Role::scout, {2, 0}, 1}});
  ASSERT_TRUE(obey(game, Shoot{Role::guard, {1, 0}}));
  EXPECT_FALSE(winner(game));
  obey(game, EndTurn{});
  EXPECT_EQ(game.turn, 2);
  obey(game, EndTurn{});
  ASSERT_TRUE(obey(game, Shoot{Role::guard, {2, 0}}));
  EXPECT_EQ(winner(game), 0);
  EXPECT_FALSE(obey(game, EndTurn{}));
}

TEST(Skirmish, TheComputerActsTheSameWhereverUnseenEnemiesStand) {
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    Skirmish game = deal_skirmish(seed, 2);
    std::vector<grid::Point> hiding = all_fields(game.walls);
    std::erase_if(hiding, [&](grid::Point at) { return game.walls.at(at) || at.x < 20; });
    Random{seed}.shuffle(hiding);
    std::vector<Unit> units = game.sides[0].units;
    for (const Unit& enemy : game.sides[1].units) units.push_back(fresh(1, enemy.role, hiding[units.size()]));
    Skirmish other = start_skirmish(game.walls, units);

    while (game.sides[0].contacts.empty() && other.sides[0].contacts.empty() && game.round < 10) {
      ASSERT_TRUE(game.sides[0] == other.sides[0]);
      const Order order = game.turn == 0 ? choose_order(game.sides[0]) : EndTurn{};
      ASSERT_TRUE(game.turn != 0 || order == choose_order(other.sides[0]));
      ASSERT_TRUE(obey(game, order) && obey(other, order));
      ++compared;
    }
  }
  EXPECT_GT(compared, 1000);
}

TEST(Skirmish, TheComputerFinishesEveryGameAndASeedReplaysIt) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    const int sides = 2 + static_cast<int>(seed % 3);
    Skirmish game = deal_skirmish(seed, sides);
    const std::vector<Order> orders = play_out(game);
    EXPECT_TRUE(winner(game)) << seed;
    Skirmish replay = deal_skirmish(seed, sides);
    for (const Order& order : orders) obey(replay, order);
    EXPECT_TRUE(replay == game);
  }
}

}  // namespace
}  // namespace faden::games
