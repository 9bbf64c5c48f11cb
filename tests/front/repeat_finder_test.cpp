#include "front/screen/repeat_finder.hpp"

#include <gtest/gtest.h>

namespace faden::front {
namespace {

RepeatFinder::Time at_millisecond(int count) { return RepeatFinder::Time(std::chrono::milliseconds(count)); }

std::vector<Event> presses(std::string_view letters) {
  std::vector<Event> events;
  for (const char32_t letter : letters)
    events.emplace_back(shell::Input(shell::Press{{shell::Key::character, letter}}));
  return events;
}

// "+" for each event that is new, and "-" for each repeat.
std::string marks(RepeatFinder& finder, std::vector<Event> events, int millisecond) {
  finder.mark(events, at_millisecond(millisecond));
  std::string marked;
  for (const Event& event : events) {
    const auto* click = std::get_if<Click>(&event);
    const bool repeats =
        click ? click->repeats : std::get<shell::Press>(std::get<shell::Input>(event)).repeats;
    marked += repeats ? '-' : '+';
  }
  return marked;
}

TEST(RepeatFinder, TellsAHeldKeyFromOneThatIsPressedAgain) {
  RepeatFinder finder;
  EXPECT_EQ(marks(finder, presses("1"), 0), "+");
  EXPECT_FALSE(finder.is_in_doubt(presses("2"), at_millisecond(300)));
  EXPECT_TRUE(finder.is_in_doubt(presses("1"), at_millisecond(300)));
  EXPECT_EQ(marks(finder, presses("1"), 300), "+");
  EXPECT_EQ(marks(finder, presses("11"), 900), "--");
  EXPECT_EQ(marks(finder, presses("1"), 970), "-");
  EXPECT_EQ(marks(finder, presses("1121"), 3000), "+-++");
}

TEST(RepeatFinder, ADoubleClickIsQuickAndInOnePlace) {
  RepeatFinder finder;
  EXPECT_EQ(marks(finder, {Click{{1, 1}}}, 0), "+");
  EXPECT_EQ(marks(finder, {Click{{1, 1}}, Click{{1, 2}}}, 200), "-+");
  EXPECT_EQ(marks(finder, {Click{{1, 2}}}, 900), "+");
}

}  // namespace
}  // namespace faden::front
