#include "grid/sight.hpp"

#include <gmock/gmock.h>

#include <climits>

#include "grid/line.hpp"
#include "grid/sample_maps.hpp"
#include "grid/sight_table.hpp"

namespace faden::grid {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<Point> tested_tiles(Point from, Point to) {
  std::vector<Point> tiles;
  line_is_clear(from, to, [&](Point p) {
    tiles.push_back(p);
    return false;
  });
  return tiles;
}

std::vector<Point> tiles_by_formula(Point to) {
  std::vector<Point> tiles;
  for (int x = std::min(0, to.x); x <= std::max(0, to.x); ++x) {
    for (int y = std::min(0, to.y); y <= std::max(0, to.y); ++y) {
      const bool on_line = 2 * std::abs(to.x * y - to.y * x) < std::abs(to.x) + std::abs(to.y);
      if (on_line && Point{x, y} != Point{} && Point{x, y} != to) tiles.push_back({x, y});
    }
  }
  return tiles;
}

TEST(Line, TestsTheNearestTileFirst) {
  EXPECT_THAT(tested_tiles({3, 3}, {0, 0}), ElementsAre(Point{2, 2}, Point{1, 1}));
}

TEST(Line, EqualsTheFormulaAtEveryOffset) {
  for (int x = -25; x <= 25; ++x) {
    for (int y = -25; y <= 25; ++y) {
      std::vector<Point> tiles = tested_tiles({}, {x, y});
      std::ranges::sort(tiles);
      ASSERT_EQ(tiles, tiles_by_formula({x, y})) << Point{x, y};
    }
  }
}

TEST(Line, SlipsBetweenWallsThatTouchAtACorner) { EXPECT_TRUE(can_see(drawn({".#", "#."}), {0, 0}, {1, 1})); }

TEST(Line, IsSymmetric) {
  Random random{1};
  for (int map = 0; map < 200; ++map) {
    const Grid walls = scattered_walls(random, 30, 30);
    const Point from = any_field(walls, random);
    for (const Point to : all_fields(walls)) ASSERT_EQ(can_see(walls, from, to), can_see(walls, to, from));
  }
}

TEST(FieldOfView, AgreesWithTheLineTestAtAnyRadius) {
  Random random{2};
  for (int map = 0; map < 800; ++map) {
    const Grid walls = scattered_walls(random, 70, 50);
    const Point from = any_field(walls, random);
    const int radius = map % 5 == 0 ? INT_MAX : random.below(2 * table_radius + 6);
    std::vector<Point> expected = all_fields(walls);
    std::erase_if(expected, [&](Point p) { return !in_range(from, p, radius) || !can_see(walls, from, p); });
    ASSERT_EQ(FieldOfView(walls, from, radius).points(), expected) << "map " << map << ", radius " << radius;
  }
}

TEST(FieldOfView, HasTheSameBitsWithAndWithoutAvx2) {
  if (best_instructions() != Instructions::avx2) GTEST_SKIP() << "this processor has no AVX2";
  Random random{3};
  for (int map = 0; map < 100; ++map) {
    const Grid walls = scattered_walls(random, 50, 50);
    for (int radius = 0; radius <= table_radius; ++radius) {
      const Point from = any_field(walls, random);
      Quadrants portable{};
      Quadrants vector{};
      look_up_sight(walls, from, radius, Instructions::portable, portable);
      look_up_sight(walls, from, radius, Instructions::avx2, vector);
      ASSERT_EQ(portable, vector);
    }
  }
}

TEST(FieldOfView, IsADiscInTheOpen) {
  EXPECT_EQ(FieldOfView(Grid(40, 40), {20, 20}, 10).points().size(), 317);
}

TEST(FieldOfView, SeesAllOfALargeOpenMap) {
  EXPECT_EQ(FieldOfView(Grid(1000, 700), {3, 600}, INT_MAX).points().size(), 700'000);
}

TEST(FieldOfView, IsEmptyFromOffTheMapOrWithANegativeRadius) {
  const Grid walls(5, 5);
  EXPECT_THAT(FieldOfView(walls, {5, 0}, 3).points(), IsEmpty());
  EXPECT_THAT(FieldOfView(walls, {1, 1}, -1).points(), IsEmpty());
  EXPECT_FALSE(FieldOfView(walls, {0, 0}, 3).contains({-1, 0}));
  EXPECT_FALSE(can_see(walls, {0, 0}, {INT_MIN, INT_MAX}));
}

TEST(FieldOfView, DrawsTheSidesOfACorridorButNoWallBehindAWall) {
  const Grid walls = drawn({"########", "########", "........", "########"});
  const FieldOfView view(walls, {0, 2}, 10);
  EXPECT_FALSE(view.contains({6, 1}));
  const std::vector<Point> fields = fields_to_draw(walls, view);
  EXPECT_THAT(fields, Contains(Point{6, 1}));
  EXPECT_EQ(fields.size(), 3 * 8);
}

}  // namespace
}  // namespace faden::grid
