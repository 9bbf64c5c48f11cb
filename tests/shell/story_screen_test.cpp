#include <gmock/gmock.h>

#include "shell_driver.hpp"

namespace faden::shell {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Driver in_story(const std::string& name, Services services = test_services()) {
  Driver player(std::move(services));
  EXPECT_TRUE(start_in_story(player.shell, *open_test_story(name)));
  player.view = view_of(player.shell);
  return player;
}

TEST(StoryScreen, AParserGameKeepsItsScrollbackAndHistory) {
  Driver player = in_story("mini");
  player.enter("w");
  EXPECT_EQ(player.view.title, "Stube");
  EXPECT_THAT(player.text(), HasSubstr("Der Hahn tropft"));
  EXPECT_EQ(player.view.text[player.view.fresh].runs[0].text, "› w");
  player.type("nü");
  player.press(Key::up);
  EXPECT_EQ(player.view.prompt, (Prompt{"w", ""}));
  player.press(Key::down);
  player.press(Key::left);
  EXPECT_EQ(player.view.prompt, (Prompt{"n", "ü"}));
  player.press(Key::erase);
  player.type("imm das \x17\x1b");
  EXPECT_EQ(player.view.prompt, (Prompt{"nimm ", ""}));
}

TEST(StoryScreen, TypingGoesOnAtTheEndOfAParserGame) {
  Driver player = in_story("mini");
  for (const auto* line : {"w", "n", "nimm topf", "o"}) player.enter(line);
  ASSERT_TRUE(player.shell.story->snapshot.outcome);
  EXPECT_THAT(player.labels(), Contains("Begin again"));
  player.enter("rückgängig");
  EXPECT_EQ(player.view.title, "Küche");
}

TEST(StoryScreen, AnItemLiesOverTheRoomUntilItIsTaken) {
  Driver player = in_story("mini");
  player.send(Line{"w"});
  ASSERT_EQ(player.view.scene->layers.size(), 2);
  EXPECT_EQ(player.view.scene->layers[1], (Scene::Layer{"mini-foto.png", {620, 40}}));
  EXPECT_THAT(*picture_bytes(player.shell, "mini-foto.png"), HasSubstr("PNG"));
  player.send(Line{"nimm foto"});
  EXPECT_EQ(player.view.scene->layers.size(), 1);
}

TEST(StoryScreen, AJoystickAloneCanTakeAnItem) {
  Driver player = in_story("mini");
  player.send(Line{"w"});
  const auto choose = [&](const std::string& word) {
    for (int count = 0; count < 20; ++count) {
      player.press(Key::right, 0);
      if (lower_case(player.labels()[*player.view.selected]).find(word) != std::string::npos) break;
    }
    player.press(Key::enter, 0);
  };
  choose("foto");
  choose("nimm");
  EXPECT_EQ(player.view.scene->layers.size(), 1);
}

TEST(StoryScreen, AGamebookClearsTheScreenAndTakesSingleKeys) {
  Driver player = in_story("przeprawa");
  EXPECT_FALSE(player.view.prompt);
  EXPECT_THAT(player.view.status, HasSubstr("Życie: 8"));
  player.type("1");
  EXPECT_THAT(player.text(), HasSubstr("Zielarka"));
  EXPECT_THAT(player.text(), Not(HasSubstr("Droga rozwidla")));
  player.type("P");
  EXPECT_THAT(player.text(), HasSubstr("Masz 3"));
  player.press(Key::enter);
  EXPECT_THAT(player.text(), HasSubstr("Zielarka"));
  player.type("f1");
  EXPECT_THAT(player.labels(), Contains("Begin again"));
  player.pick({"Begin again"});
  EXPECT_THAT(player.text(), HasSubstr("Droga rozwidla"));
}

TEST(StoryScreen, AChoiceThatStaysKeepsThePassageOnTheScreen) {
  Driver player = in_story("przeprawa");
  player.type("21");
  EXPECT_THAT(player.text(), HasSubstr("Troll zagradza ci drogę.\n› Walcz\n"));
}

TEST(StoryScreen, AGamebookCanBeSavedAndLoadedByName) {
  Driver player = in_story("przeprawa");
  player.type("1s");
  player.enter("osada");
  player.type("u");
  EXPECT_THAT(player.text(), HasSubstr("Droga rozwidla"));
  player.type(":");
  player.enter("wczytaj osada");
  EXPECT_THAT(player.text(), HasSubstr("Zielarka"));
  EXPECT_FALSE(player.view.prompt);
}

TEST(StoryScreen, AnAnswerMayBeginWithAChoicesNumber) {
  Driver player = in_story("/home/riddle.faden");
  EXPECT_THAT(player.view.text.back().runs, Contains(shell::Run{"eleven", true}));
  player.enter("22");
  EXPECT_EQ(player.shell.story->snapshot.outcome, Outcome::win);
}

TEST(StoryScreen, AMapShowsWhatIsSeenRememberedAndUnknown) {
  Driver player = in_story("crypt");
  EXPECT_FALSE(player.view.board);
  player.enter("down");
  const grid::Point entry = player.view.board->focus;
  player.press(Key::left);
  player.send(Touch{entry + grid::Point{-1, 3}});
  const Board board = *player.view.board;
  EXPECT_EQ(board.focus, (entry + grid::Point{-1, 1}));
  EXPECT_EQ(board.at(board.focus), Tile::floor);
  EXPECT_EQ(board.at(entry + grid::Point{3, 0}), Tile::remembered_floor);
  EXPECT_EQ(board.at({9, 5}), Tile::unknown);
}

TEST(Continue, ALeftStoryIsKeptUntilItEnds) {
  const auto store = std::make_shared<MemorySaves>();
  Driver first = in_story("mini", test_services(store));
  first.enter("w");
  first.send(Close{});

  Driver second(test_services(store));
  EXPECT_THAT(second.labels(), ElementsAre("New game", "Continue", "Options", "Credits", "Quit"));
  second.pick({"Continue"});
  EXPECT_EQ(second.view.title, "Stube");
  second.enter("n");
  second.enter("o");
  second.pick({"Quit"});
  EXPECT_THAT(second.labels(), ElementsAre("New game", "Options", "Credits", "Quit"));
  EXPECT_EQ(Driver(test_services(store)).labels(), second.labels());
}

TEST(Continue, AStoryThatIsGoneSaysSo) {
  const auto store = std::make_shared<MemorySaves>();
  ASSERT_TRUE(store->write("continue", write_bookmark({"gone", "Gone", "{}"})));
  Driver player(test_services(store));
  player.pick({"Continue"});
  EXPECT_EQ(player.shell.screen(), Screen::main_menu);
  EXPECT_THAT(player.view.notice, HasSubstr("gone"));
}

}  // namespace
}  // namespace faden::shell
