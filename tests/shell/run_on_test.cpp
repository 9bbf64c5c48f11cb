#include <gmock/gmock.h>

#include "shell_driver.hpp"

namespace faden::shell {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Press held(Key key, char32_t character = 0) { return {.button = {key, character}, .repeats = true}; }

TEST(RunOn, AHeldKeyMovesWithinAScreenButActsOnNoOther) {
  Driver player;
  player.press(Key::down);
  player.send(held(Key::down));
  EXPECT_EQ(player.view.selected, 2);
  player.press(Key::enter);
  player.send(held(Key::enter));
  EXPECT_EQ(player.shell.screen(), Screen::credits);
  player.press(Key::enter);
  EXPECT_EQ(player.shell.screen(), Screen::main_menu);
}

TEST(RunOn, AResultWaitsUntilThePlayerHasStopped) {
  Driver player;
  player.pick({"New game", "The race", "1 player"});
  player.send(Tick{100'000});
  for (const Input& input :
       std::vector<Input>{held(Key::right), Press{{Key::right}}, Press{{Key::enter}}, Pick{1},
                          Press{{Key::escape}}, Press{{Key::character, U'k'}}}) {
    player.send(input);
    player.send(Tick{50});
    EXPECT_EQ(player.view.banner, "The mouse wins!");
    EXPECT_THAT(player.labels(), IsEmpty());
  }
  player.send(Tick{10});
  player.send(held(Key::right));
  EXPECT_THAT(player.labels(), ElementsAre("Rematch", "Main menu"));
  EXPECT_EQ(player.view.selected, 0);
  EXPECT_FALSE(player.view.ticking);
}

TEST(RunOn, ADoubleClickEndsOneTurn) {
  Driver player;
  player.pick({"New game", "The ambush", "2 sides", "1 player"});
  const int end_turn = player.view.buttons.back().id;
  player.send(Pick{end_turn});
  player.send(Pick{end_turn, true});
  player.send(held(Key::character, U'e'));
  EXPECT_THAT(player.view.status, HasSubstr("Round 2"));
}

TEST(RunOn, AHeldKeyOrADoubleClickTakesOneChoice) {
  Driver player = in_story("przeprawa");
  player.type("1");
  const View after = player.view;
  for (const Input& input : std::vector<Input>{held(Key::character, U'1'), Pick{0, true}}) player.send(input);
  EXPECT_TRUE(player.view == after);
}

TEST(RunOn, AHeldArrowWalksButDoesNotGoOnPastTheMap) {
  Driver player = in_story(story_from(R"(story "Cave"
  start cave
map cave "Cave"
  row "#####"
  row "#@.>#"
  row "#####"
  tile "@" entry
  tile ">" -> out
ending out win
  | Daylight.
)"));
  player.press(Key::right);
  for (int count = 0; count < 3; ++count) player.send(held(Key::right));
  player.send(Pick{1});
  player.rest();
  EXPECT_THAT(player.text(), HasSubstr("Daylight."));
  EXPECT_EQ(player.view.selected, 0);
}

}  // namespace
}  // namespace faden::shell
