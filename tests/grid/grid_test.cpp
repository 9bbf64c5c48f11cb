#include <gtest/gtest.h>

#include "grid/sample_maps.hpp"

namespace faden::grid {
namespace {

TEST(Grid, KeepsEachFieldApartAtAnyWidth) {
  for (int width = 1; width < 70; ++width) {
    Grid grid(width, 3);
    for (const Point p : all_fields(grid)) {
      ASSERT_FALSE(grid.at(p));
      grid.set(p);
      ASSERT_TRUE(grid.at(p));
    }
    ASSERT_EQ(grid, Grid(width, 3, true));
  }
}

TEST(Grid, IsSetAllAroundAndCannotBeChangedThere) {
  Grid grid(2, 2);
  for (const Point outside : {Point{-1, 0}, Point{2, 0}, Point{0, 2}, Point{9999, -9999}}) {
    grid.set(outside, false);
    EXPECT_TRUE(grid.at(outside));
  }
  EXPECT_EQ(grid, Grid(2, 2));
  EXPECT_EQ(Grid(-3, -1), Grid());
}

}  // namespace
}  // namespace faden::grid
