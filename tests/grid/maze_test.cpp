#include "grid/maze.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "grid/rows.hpp"
#include "grid/sample_maps.hpp"
#include "grid/steps.hpp"
#include "grid/wall_cells.hpp"

namespace faden::grid {
namespace {

using ::testing::HasSubstr;

int ways_from(const Grid& walls, Point p) {
  return static_cast<int>(std::ranges::count_if(four_steps, [&](Point step) { return !walls.at(p + step); }));
}

int blind_alleys(const Maze& maze) {
  return static_cast<int>(std::ranges::count_if(all_fields(maze.walls), [&](Point p) {
    return !maze.walls.at(p) && ways_from(maze.walls, p) == 1 && p != maze.way_in && p != maze.way_out;
  }));
}

// FNV-1a
std::uint32_t fingerprint(const Maze& maze) {
  std::uint32_t hash = 2166136261U;
  const auto add = [&](int value) { hash = (hash ^ static_cast<std::uint32_t>(value)) * 16777619U; };
  for (const Point p : all_fields(maze.walls)) add(maze.walls.at(p) ? 1 : 0);
  add(maze.way_in.y);
  add(maze.way_out.y);
  return hash;
}

class EveryMethod : public ::testing::TestWithParam<std::string> {
 protected:
  // Flat, tall, odd and even ones, and every remainder of the glyphs' size.
  static std::vector<Maze> samples(double braid = 0) {
    std::vector<Point> sizes{{160, 24}, {161, 8}, {12, 91}, {5, 60}, {200, 5}, {41, 31}};
    for (int i = 0; i < 64; ++i) sizes.push_back({min_maze_side + i % 8, min_maze_side + i / 8});
    std::vector<Maze> mazes;
    for (const Point size : sizes) {
      mazes.push_back(*make_maze({GetParam(), size.x, size.y, mazes.size(), braid}));
      EXPECT_EQ((Point{mazes.back().walls.width(), mazes.back().walls.height()}), size);
    }
    return mazes;
  }
};

class PerfectMethod : public EveryMethod {};

TEST_P(EveryMethod, CanBeCrossedFromLeftToRight) {
  for (const Maze& maze : samples()) {
    ASSERT_EQ(maze.way_in.x, 0);
    ASSERT_EQ(maze.way_out.x, maze.walls.width() - 1);
    ASSERT_GT(Distances(maze.walls, maze.way_in).to(maze.way_out), 0);
  }
}

TEST_P(EveryMethod, IsClosedAboveAndBelowAndHasNoOpenSquare) {
  for (const double braid : {0.0, 1.0}) {
    for (const Maze& maze : samples(braid)) {
      const Grid& walls = maze.walls;
      for (const Point p : all_fields(walls)) {
        if (walls.at(p)) continue;
        ASSERT_TRUE(p.y > 0 && p.y < walls.height() - 1);
        ASSERT_TRUE(walls.at(p + east) || walls.at(p + south) || walls.at(p + east + south)) << p;
      }
    }
  }
}

TEST_P(EveryMethod, WallBitsSayWhereEachCellHasWalls) {
  for (const Maze& maze : samples()) {
    const WallCells cells = to_wall_cells(maze.walls);
    const bool has_thin_border = maze.walls.width() % 2 == 1 && maze.walls.height() % 2 == 1;
    for (int i = 0; i < std::ssize(cells.sides); ++i) {
      const Point field{2 * (i % cells.columns) + 1, 2 * (i / cells.columns) + 1};
      const auto bit = [&](Point step, int side) { return maze.walls.at(field + step) ? side : 0; };
      const int walls = bit({0, -1}, WallCells::top) | bit({0, 1}, WallCells::bottom) |
                        bit({-1, 0}, WallCells::left) | bit({1, 0}, WallCells::right);
      ASSERT_EQ(has_thin_border ? cells.sides[i] : cells.sides[i] & walls, walls) << field;
      ASSERT_TRUE(i / cells.columns + 1 < cells.rows || (cells.sides[i] & WallCells::bottom) != 0) << field;
    }
  }
}

// Stories name mazes by their seed. If this fails, mend the code and not the numbers.
TEST_P(EveryMethod, GivesTheSameMazeForEver) {
  const std::map<std::string, std::array<std::uint32_t, 2>> pinned{
      {"ariadne", {1753235519, 4089421776}},   {"walls", {275932049, 3201557465}},
      {"backtracker", {122191403, 812472614}}, {"wilson", {3122124383, 166924925}},
      {"prim", {4119450969, 1877232627}},      {"kruskal", {228819203, 1226206275}},
      {"eller", {2548439797, 648205287}},      {"sidewinder", {1597646483, 325390831}},
      {"division", {2909278461, 1833146078}},

  };
  const std::array<std::uint32_t, 2> found{fingerprint(*make_maze({GetParam(), 160, 100, 1})),
                                           fingerprint(*make_maze({GetParam(), 61, 9, ~0ULL, 0.5}))};
  EXPECT_EQ(found, pinned.at(GetParam()));
}

TEST_P(PerfectMethod, MakesATreeThroughEveryCell) {
  for (const Maze& maze : samples()) {
    const Distances distances(maze.walls, maze.way_in);
    int fields = 0;
    int link_ends = 0;
    for (const Point p : all_fields(maze.walls)) {
      const bool border = p.x == maze.walls.width() - 1 || p.y == maze.walls.height() - 1;
      ASSERT_TRUE(border || p.x % 2 == 0 || p.y % 2 == 0 || !maze.walls.at(p));
      if (maze.walls.at(p)) continue;
      ASSERT_NE(distances.to(p), Distances::unreached);
      ++fields;
      link_ends += ways_from(maze.walls, p);
    }
    ASSERT_EQ(link_ends / 2, fields - 1);
  }
}

TEST_P(PerfectMethod, OpensTheShareOfBlindAlleysThatIsAskedFor) {
  const auto left_with = [](double braid) {
    return blind_alleys(*make_maze({GetParam(), 61, 41, 5, braid}));
  };
  EXPECT_NEAR(left_with(0.3), 0.7 * left_with(0), 1.5);
  EXPECT_EQ(left_with(1), 0);
}

std::string method_name(const ::testing::TestParamInfo<std::string>& method) { return method.param; }

INSTANTIATE_TEST_SUITE_P(Maze, EveryMethod, ::testing::ValuesIn(maze_methods()), method_name);
INSTANTIATE_TEST_SUITE_P(Maze, PerfectMethod,
                         ::testing::Values("backtracker", "wilson", "prim", "kruskal", "eller", "sidewinder",
                                           "division"),
                         method_name);

TEST(Maze, AriadneIsMadeOfThreeGlyphs) {
  const std::vector<std::string> rows = to_rows(make_maze({})->walls);
  std::map<std::string, int> glyphs;
  for (int top = 4; top < 96; top += 4) {
    for (int left = 0; left < 160; left += 4) {
      std::string glyph;
      for (int y = top; y < top + 4; ++y) glyph += rows[y].substr(left, 4) + "/";
      ++glyphs[glyph];
    }
  }
  using ::testing::Pair;
  const auto a_third = ::testing::AllOf(::testing::Gt(260), ::testing::Lt(355));
  EXPECT_THAT(glyphs, ::testing::UnorderedElementsAre(Pair("####/#.../#.#./..#./", a_third),
                                                      Pair("#.##/#.../###./#.../", a_third),
                                                      Pair("#.##/..../####/..#./", a_third)));
}

TEST(Maze, AFlatAriadneDoesNotEndInAStraightCorridor) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    for (const std::string& row : to_rows(make_maze({"ariadne", 160, 12, seed})->walls)) {
      ASSERT_THAT(row, ::testing::Not(HasSubstr(std::string(60, '.'))));
    }
  }
}

TEST(Maze, WallBitsAreTopBottomLeftRight) {
  EXPECT_EQ(to_wall_cells(drawn({"#####", "....#", "###.#", "#....", "#####"})),
            (WallCells{2, 2, {3, 9, 7, 2}}));
}

TEST(Maze, RefusesBadOptionsByName) {
  EXPECT_THAT(make_maze({"labyrinth"}).error().hint, HasSubstr("backtracker"));
  EXPECT_THAT(make_maze({"prim", 4, 9}).error().message, HasSubstr("4x9 is too small"));
  EXPECT_THAT(make_maze({"prim", 9, max_side + 1}).error().message, HasSubstr("too large"));
  EXPECT_FALSE(make_maze({"prim", 9, 9, 0, 1.5}));
  EXPECT_FALSE(make_maze({"prim", 9, 9, 0, std::nan("")}));
}

}  // namespace
}  // namespace faden::grid
