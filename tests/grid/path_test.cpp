#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "grid/maze.hpp"
#include "grid/sample_maps.hpp"
#include "grid/steps.hpp"

namespace faden::grid {
namespace {

bool may_step(const Grid& walls, Point from, Point to, Neighbours neighbours) {
  const int dx = std::abs(to.x - from.x);
  const int dy = std::abs(to.y - from.y);
  return std::max(dx, dy) == 1 && (dx + dy == 1 || neighbours == Neighbours::eight) && !walls.at(to) &&
         !walls.at({from.x, to.y}) && !walls.at({to.x, from.y});
}

// Dijkstra's search, field by field.
std::vector<double> plain_lengths(const Grid& walls, Point from, Neighbours neighbours) {
  std::vector<double> lengths(all_fields(walls).size(), -1);
  std::set<std::pair<double, Point>> queue;
  if (!walls.at(from)) queue.emplace(0, from);
  while (!queue.empty()) {
    const auto [length, at] = queue.extract(queue.begin()).value();
    double& known = lengths[at.y * walls.width() + at.x];
    if (known >= 0) continue;
    known = length;
    for (int i = 0; i < 9; ++i) {
      const Point step{i % 3 - 1, i / 3 - 1};
      if (may_step(walls, at, at + step, neighbours))
        queue.emplace(length + std::hypot(step.x, step.y), at + step);
    }
  }
  return lengths;
}

class Paths : public ::testing::TestWithParam<Neighbours> {};

TEST_P(Paths, AreAsShortAsAPlainSearchFindsAndCutNoCorner) {
  // The long ones take more than one load to run through.
  const std::vector<Point> sizes{{130, 8}, {8, 130}, {30, 30}, {30, 30}};
  Random random{5};
  for (int map = 0; map < 120; ++map) {
    const Point size = sizes[map % sizes.size()];
    const Grid walls = scattered_walls(random, size.x, size.y);
    const Point from = any_field(walls, random);
    const std::vector<double> lengths = plain_lengths(walls, from, GetParam());
    PathFinder finder(walls, GetParam());
    for (const Point to : all_fields(walls)) {
      const auto path = finder.find(from, to);
      ASSERT_NEAR(path ? path->length : -1, lengths[to.y * walls.width() + to.x], 1e-9)
          << map << " to " << to;
      if (!path) continue;
      ASSERT_EQ(path->points.front(), from);
      ASSERT_EQ(path->points.back(), to);
      for (std::size_t i = 1; i < path->points.size(); ++i) {
        ASSERT_TRUE(may_step(walls, path->points[i - 1], path->points[i], GetParam()));
      }
    }
  }
}

TEST_P(Paths, CrossBraidedMazesByTheShortestWay) {
  for (const std::string& method : maze_methods()) {
    const Maze maze = *make_maze({method, 120, 81, 6, 0.5});
    EXPECT_EQ(PathFinder(maze.walls, GetParam()).find(maze.way_in, maze.way_out)->length,
              Distances(maze.walls, maze.way_in).to(maze.way_out));
  }
}

TEST_P(Paths, DoNotLeaveTheMap) {
  PathFinder finder(Grid(3, 3), GetParam());
  EXPECT_FALSE(finder.find({0, 0}, {3, 0}));
  EXPECT_FALSE(finder.find({-1000, 5000}, {0, 0}));
}

INSTANTIATE_TEST_SUITE_P(FourAndEight, Paths, ::testing::Values(Neighbours::four, Neighbours::eight));

}  // namespace
}  // namespace faden::grid
