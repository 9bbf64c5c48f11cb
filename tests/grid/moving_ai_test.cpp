#include <sstream>

#include "import/map_file.hpp"
#include "support/test_files.hpp"

namespace faden::grid {
namespace {

TEST(MovingAi, EveryScenarioHasItsStatedLength) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string name : {"16room_000", "maze512-32-0", "random512-10-0"}) {
    const std::string path = "../shared/maps/movingai/" + name + ".map";
    const auto map = import::read_map(path, testing::contents_of(path), {});
    ASSERT_TRUE(map) << map.error().message;
    PathFinder finder(map->walls, Neighbours::eight);
    std::istringstream scenarios(testing::contents_of(path + ".scen"));
    std::string skipped;
    std::getline(scenarios, skipped);
    Point from;
    Point to;
    double length = 0;
    int count = 0;
    while (scenarios >> skipped >> skipped >> skipped >> skipped >> from.x >> from.y >> to.x >> to.y >>
           length) {
      ASSERT_NEAR(finder.find(from, to).value_or(Path{-1}).length, length, 0.001)
          << name << ", scenario " << count;
      ++count;
    }
    EXPECT_TRUE(scenarios.eof());
    EXPECT_GT(count, 1000);
  }
}

}  // namespace
}  // namespace faden::grid
