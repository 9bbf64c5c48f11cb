#include "games/race.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"
#include "drawn_grid.hpp"
#include "grid/steps.hpp"

namespace faden::games {
namespace {

using grid::Point;

// The mouse is shut in, so that it is in nobody's way.
Race race_without_mouse() {
  const grid::Grid walls = drawn_grid({"########",  //
                                       "......##",  //
                                       "###.####",  //
                                       ".##.....",  //
                                       "########"});
  Race race = start_race({walls, {0, 1}, {7, 3}}, 1, Difficulty::normal);
  race.mouse = grid::ThreadSearcher(walls, {0, 3});
  race.clock = 0;
  return race;
}

void pass(Race& race, int ticks) {
  for (int count = 0; count < ticks; ++count) tick(race);
}

std::vector<Point> mouse_moves(const grid::Maze& maze, int ticks) {
  Race race = start_race(maze, 1, Difficulty::hard);
  std::vector<Point> moves;
  for (int count = 0; count < ticks; ++count) {
    tick(race);
    moves.push_back(race.mouse.position());
  }
  return moves;
}

TEST(Race, NobodyMovesDuringTheCountdown) {
  Race race = start_race(race_maze(40, 24, 1), 1, Difficulty::hard);
  steer(race.runners[0], east);
  pass(race, countdown_ticks);
  EXPECT_EQ(race.runners[0].at, race.maze.way_in);
  EXPECT_EQ(race.mouse.position(), race.maze.way_in);
  pass(race, ticks_per_second);
  EXPECT_NE(race.mouse.position(), race.maze.way_in);
}

TEST(Race, ADirectionHoldsAndATurnWaitsForItsOpening) {
  Race race = race_without_mouse();
  steer(race.runners[0], east);
  tick(race);
  steer(race.runners[0], south);
  pass(race, 100);
  EXPECT_EQ(race.runners[0].at, (Point{3, 3}));
  steer(race.runners[0], east);
  pass(race, 100);
  EXPECT_TRUE(is_over(race));
}

TEST(Race, ATapIsOneStrideHoweverBrief) {
  Race race = race_without_mouse();
  hold(race.runners[0], east);
  release(race.runners[0], east);
  pass(race, 100);
  EXPECT_EQ(race.runners[0].at, (Point{1, 1}));
}

TEST(Race, TwoHeldKeysFollowAWindingCorridor) {
  Race race = race_without_mouse();
  hold(race.runners[0], south);
  hold(race.runners[0], east);
  pass(race, 100);
  EXPECT_EQ(race.runners[0].at, (Point{7, 3}));
}

TEST(Race, PeopleCannotClimbOverTheMouseButItPassesThem) {
  const grid::Grid corridor = drawn_grid({"##########", "..........", "##########"});
  Race chase = start_race({corridor, {0, 1}, {9, 1}}, 1, Difficulty::easy);
  chase.clock = 0;
  pass(chase, 12);
  for (steer(chase.runners[0], east); !is_over(chase); tick(chase)) {
    ASSERT_LT(chase.runners[0].at.x, chase.mouse.position().x);
  }

  Race blocked = start_race({corridor, {0, 1}, {9, 1}}, 1, Difficulty::easy);
  blocked.runners[0].at = {4, 1};
  pass(blocked, 10 * ticks_per_second);
  EXPECT_TRUE(is_through(blocked, blocked.mouse.position()));
}

TEST(Race, TheMouseIsFasterAtEachDifficultyAndAlwaysArrives) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const grid::Maze maze = race_maze(76, 40, seed);
    int slower = 1'000'000;
    for (const Difficulty difficulty : {Difficulty::easy, Difficulty::normal, Difficulty::hard}) {
      Race race = start_race(maze, 1, difficulty);
      while (!is_over(race) && race.clock < slower) tick(race);
      EXPECT_LT(race.clock, slower);
      slower = race.clock;
    }
  }
}

TEST(Race, TheMouseKnowsNothingOfWhatItHasNotReached) {
  constexpr int ticks = countdown_ticks + 6 * ticks_per_second;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const grid::Maze maze = race_maze(160, 100, seed);
    const std::vector<Point> moves = mouse_moves(maze, ticks);
    grid::Maze other = race_maze(160, 100, seed + 100);
    other.way_in = maze.way_in;
    for (const Point at : moves) {
      other.walls.set(at, false);
      for (const Point side : grid::four_steps) other.walls.set(at + side, maze.walls.at(at + side));
    }
    ASSERT_NE(other.walls, maze.walls);
    EXPECT_EQ(mouse_moves(other, ticks), moves);
  }
}

TEST(Race, ASeedWithItsInputsReplaysExactly) {
  const auto play = [](std::uint64_t seed) {
    Race race = start_race(race_maze(60, 32, seed), 4, Difficulty::hard);
    for (Random inputs{7}; !is_over(race); tick(race)) {
      Runner& runner = race.runners[inputs.below(4)];
      steer(runner, grid::four_steps[inputs.below(4)]);
    }
    return std::tuple{race.clock, race.runners, race.mouse.thread()};
  };
  EXPECT_TRUE(play(3) == play(3));
  EXPECT_FALSE(play(3) == play(4));
}

TEST(Race, AnySizeGivesAMazeThatCanBeCrossed) {
  for (const Point size : {Point{0, 0}, Point{13, 9}, Point{80, 21}, Point{300, 8}}) {
    const grid::Maze maze = race_maze(size.x, size.y, 1);
    EXPECT_FALSE(shortest_way_out(maze.walls, maze.way_in).empty());
  }
}

}  // namespace
}  // namespace faden::games
