#include <gmock/gmock.h>

#include "games/computer.hpp"
#include "shell_driver.hpp"

namespace faden::shell {
namespace {

Key arrow_for(grid::Point step) {
  if (step.x != 0) return step.x > 0 ? Key::right : Key::left;
  return step.y > 0 ? Key::down : Key::up;
}

TEST(RaceScreen, ACountdownAWinAndARematch) {
  Driver player;
  player.send(Resize{{80, 40}});
  player.pick({"New game", "The race", "1 player"});
  EXPECT_EQ(player.view.board->size, (grid::Point{80, 40}));
  for (const char* number : {"3", "2", "1"}) {
    EXPECT_EQ(player.view.banner, number);
    player.send(Tick{games::ticks_per_second});
  }
  const games::Race& race = player.shell.race->race;
  while (!player.view.is_result) {
    const auto way = games::shortest_way_out(race.maze.walls, race.runners[0].at);
    player.press(arrow_for(way[1] - way[0]));
    player.send(Tick{games::ticks_per_stride});
  }
  EXPECT_EQ(player.view.banner, "Blue wins!");
  const grid::Grid first_maze = race.maze.walls;
  player.rest();
  player.pick({"Rematch"});
  EXPECT_NE(player.shell.race->race.maze.walls, first_maze);
  player.send(Tick{100'000});
  EXPECT_EQ(player.view.banner, "The mouse wins!");
  EXPECT_THAT(player.view.badges,
              ::testing::ElementsAre(Badge{Hue::mouse, "Mouse 1", true}, Badge{Hue::blue, "Blue 1"}));
}

TEST(RaceScreen, EachPlayerHasKeysAndJoysticksAreDealtFromTheLast) {
  Driver player;
  player.pick({"New game", "The race", "4 players"});
  const std::vector<games::Runner>& runners = player.shell.race->race.runners;
  player.press(Key::up);
  player.type("Ak6");
  EXPECT_EQ(runners[0].turn, (grid::Point{0, -1}));
  EXPECT_EQ(runners[1].turn, (grid::Point{-1, 0}));
  EXPECT_EQ(runners[2].turn, (grid::Point{0, 1}));
  EXPECT_EQ(runners[3].turn, (grid::Point{1, 0}));
  player.send(Hold{{Key::up, 0, 1}});
  EXPECT_THAT(runners[2].held, ::testing::ElementsAre(grid::Point{0, -1}));
  player.press(Key::escape);
  player.press(Key::escape);
  EXPECT_TRUE(runners[2].held.empty());
}

TEST(RaceScreen, ThreadAndStonesAreHiddenUnlessSwitchedOn) {
  Driver player;
  player.send(Resize{{80, 40}});
  player.pick({"New game", "The race", "1 player"});
  player.send(Tick{25 * games::ticks_per_second});
  const auto count = [&](Tile tile) { return std::ranges::count(player.view.board->tiles, tile); };
  EXPECT_EQ(count(Tile::thread) + count(Tile::stone), 0);
  player.type("t");
  EXPECT_GT(count(Tile::thread), 0);
  EXPECT_GT(count(Tile::stone), 0);
}

TEST(AmbushScreen, HiddenEnemiesDoNotShowAndTheSafestWayWins) {
  Driver player;
  player.pick({"New game", "The ambush", "Alone"});
  games::Ambush& ambush = player.shell.ambush->ambush;
  const std::vector<games::Enemy> enemies = ambush.enemies;
  for (games::Enemy& enemy : ambush.enemies) enemy.at = ambush.maze.way_out;
  EXPECT_TRUE(view_of(player.shell) == player.view);
  ambush.enemies = enemies;

  const games::Crossing crossing = *games::safest_crossing(ambush);
  for (const grid::Point field : crossing.fields) player.send(Touch{field});
  EXPECT_EQ(player.view.banner, "You are through!");
}

TEST(SkirmishScreen, ACurtainComesBetweenPeopleAndEachSeesOnlyTheirOwn) {
  Driver player;
  player.pick({"New game", "The ambush", "3 sides", "2 players"});
  for (const auto& [name, hue] : {std::pair{"Blue", Hue::blue}, {"Green", Hue::green}, {"Blue", Hue::blue}}) {
    EXPECT_FALSE(player.view.board);
    EXPECT_THAT(player.text(), ::testing::HasSubstr(name));
    player.pick({"Ready"});
    EXPECT_THAT(player.view.board->pieces, ::testing::Each(::testing::Field(&Piece::hue, hue)));
    player.pick({"End turn"});
  }
}

TEST(SkirmishScreen, AGameCanBePlayedToItsEndByClicks) {
  Driver player;
  player.shell.options.difficulty = games::Difficulty::easy;
  player.pick({"New game", "The ambush", "2 sides", "1 player"});
  const games::Outlook& mine = player.shell.skirmish->skirmish.sides[0];
  const auto choose = [&](games::Role role) {
    const grid::Point at = std::ranges::find(mine.units, role, &games::Unit::role)->at;
    player.send(Touch{at});
    return at;
  };
  int hits = 0;
  for (int count = 0; count < 2000 && player.shell.screen() == Screen::skirmish; ++count) {
    const games::Order order = games::choose_order(mine);
    if (player.view.ticking) {
      player.send(Tick{60});
    } else if (const auto* move = std::get_if<games::Move>(&order)) {
      player.send(Touch{choose(move->unit) + move->direction});
    } else if (const auto* shoot = std::get_if<games::Shoot>(&order)) {
      choose(shoot->unit);
      player.send(Touch{shoot->target});
      ASSERT_EQ(mine.shots.back().target.at, shoot->target);
      ++hits;
    } else {
      player.type("e");
    }
  }
  EXPECT_EQ(player.view.banner, mine.units.empty() ? "Green wins!" : "Blue wins!");
  EXPECT_GT(hits, 0);
}

}  // namespace
}  // namespace faden::shell
