#include "grid/thread.hpp"

#include <gmock/gmock.h>

#include "grid/sample_maps.hpp"
#include "grid/steps.hpp"

namespace faden::grid {
namespace {

using State = ThreadSearcher::State;

bool has_crossing(const Grid& walls, Point from) {
  const Distances distances(walls, from);
  for (int y = 0; y < walls.height(); ++y) {
    if (distances.to({walls.width() - 1, y}) != Distances::unreached) return true;
  }
  return false;
}

TEST(Thread, FindsACrossingWheneverThereIsOne) {
  Random random{4};
  int crossed = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Grid walls =
        seed % 2 == 0 ? scattered_walls(random, 30, 20) : make_maze({"ariadne", 40, 24, seed})->walls;
    const Point start{0, random.below(walls.height())};
    ThreadSearcher searcher(walls, start);
    for (int steps = 0; searcher.state() == State::searching; ++steps) {
      ASSERT_LT(steps, 2 * walls.width() * walls.height());
      const Point before = searcher.position();
      searcher.step();
      ASSERT_THAT(four_steps, ::testing::Contains(searcher.position() - before));
      ASSERT_FALSE(walls.at(searcher.position()) || searcher.stones().at(searcher.position()));
    }
    ASSERT_EQ(searcher.state() == State::through, has_crossing(walls, start));
    ASSERT_EQ(searcher.thread().front(), start);
    crossed += searcher.state() == State::through ? 1 : 0;
  }
  EXPECT_GT(crossed, 50);
  EXPECT_LT(crossed, 350);
}

TEST(Thread, WindsBackAndLeavesStonesInABlindAlley) {
  ThreadSearcher searcher(drawn({"....#", "#.###", "#...."}), {0, 0});
  int steps = 1;
  while (searcher.step() == State::searching) ++steps;
  EXPECT_EQ(steps, 10);
  EXPECT_EQ(searcher.stones(), drawn({"..##.", ".....", "....."}));
  EXPECT_EQ(searcher.thread(), (std::vector<Point>{{0, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2}, {4, 2}}));
  EXPECT_EQ(searcher.step(), State::through);
}

TEST(Thread, KnowsNothingOfFieldsThatItHasNotBeenNextTo) {
  const Maze maze = *make_maze({"wilson", 41, 21, 9});
  ThreadSearcher searcher(maze.walls, maze.way_in);
  std::vector<Point> walk;
  Grid known(41, 21, true);
  for (; walk.size() < 60; searcher.step()) {
    const Point at = walk.emplace_back(searcher.position());
    for (const Point step : four_steps) known.set(at + step, maze.walls.at(at + step));
  }
  ThreadSearcher blindfolded(known, maze.way_in);
  for (const Point expected : walk) {
    ASSERT_EQ(blindfolded.position(), expected);
    blindfolded.step();
  }
}

}  // namespace
}  // namespace faden::grid
