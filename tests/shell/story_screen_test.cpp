#include <gmock/gmock.h>

#include "shell_driver.hpp"

namespace faden::shell {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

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

TEST(StoryScreen, ShowsBarsLinksAndClosedChoices) {
  const Driver player = in_story(story_from(R"(story "Inn"
  start inn
  status "{bar gold}"
var gold: 0..10 = 3
passage inn
  | Behind the bar is the back door, ajar.
  choice "Ale" if gold > 5 else "Too dear." -> inn
  choice "the back door" inline -> inn
)"));
  EXPECT_EQ(player.view.status, "███░░░░░░░ 3/10");
  EXPECT_THAT(player.view.text[0].runs, Contains(shell::Run{.text = "the back door", .entry = 0}));
  EXPECT_EQ(player.text(), "Behind the bar is the back door, ajar.\nAle (Too dear.)\n");
  EXPECT_EQ(player.view.entries.size(), 1);
}

TEST(StoryScreen, MusicLastsAndASoundIsHeardOnce) {
  Driver player = in_story(story_from(R"(story "Bells"
  start hall
room hall
  music "air.ogg"
  north -> yard
room yard
  north -> crypt
  on wait
    sound "bell.wav"
room crypt
  music off
)"));
  player.enter("north");
  player.enter("wait");
  EXPECT_EQ(player.view.audio.music, "air.ogg");
  EXPECT_THAT(player.view.audio.sounds, ElementsAre("bell.wav"));
  player.enter("north");
  EXPECT_EQ(player.view.audio, (Audio{.cue = player.view.audio.cue}));
  player.enter("undo");
  EXPECT_EQ(player.view.audio.music, "air.ogg");
  player.shell.options.sound = false;
  EXPECT_EQ(view_of(player.shell).audio, Audio{});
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
  player.send(Touch{entry + grid::Point{-1, 1}});
  const Board board = *player.view.board;
  EXPECT_EQ(board.focus, (entry + grid::Point{-1, 1}));
  EXPECT_EQ(board.at(board.focus), Tile::floor);
  EXPECT_EQ(board.at(entry + grid::Point{3, 0}), Tile::remembered_floor);
  EXPECT_EQ(board.at({9, 5}), Tile::unknown);
}

TEST(StoryScreen, AClickWalksToAFarTileRoundWallsAndTraps) {
  Driver player = in_story(story_from(R"(story "Hall"
  start hall
map hall "Hall"
  row "#######"
  row "#@.^..#"
  row "#c....#"
  row "#######"
  tile "c" holds coin
  tile "@" entry
  tile "^" -> pit
item coin "coin"
ending pit lose
)"));
  player.send(Touch{{5, 1}});
  EXPECT_EQ(player.shell.story->snapshot.position, (grid::Point{5, 1}));
  player.pick({"coin", "Go there", "coin", "take coin"});
  EXPECT_EQ(player.shell.story->snapshot.position, (grid::Point{1, 2}));
}

TEST(StoryScreen, ChoicesPastNineAreTakenByNumberInAnyKeyboardsDigits) {
  std::string source = "story \"Doors\"\n  start hall\npassage hall\n";
  for (int door = 1; door <= 12; ++door) source += "  choice \"Door " + std::to_string(door) + "\" -> hall\n";
  const Story story = story_from(source);
  const auto taken = [&](std::string_view keys) {
    Driver player = in_story(story);
    player.type(keys);
    std::string echoes;
    for (const Text& text : player.shell.story->scrollback) {
      if (text.kind == Text::Kind::echo) echoes += text.runs[0].text;
    }
    return echoes;
  };
  EXPECT_EQ(taken("12"), "› Door 12");
  EXPECT_EQ(taken("1 "), "› Door 1");
  EXPECT_EQ(taken("17"), "");
  EXPECT_EQ(taken("２"), "› Door 2");
  EXPECT_EQ(taken("١٠"), "› Door 10");
}

TEST(StoryScreen, ATypedChoiceOrAnswerMayHaveFullWidthDigits) {
  for (const auto& [line, outcome] : {std::pair{"２", Outcome::lose}, {"２２", Outcome::win}}) {
    Driver player = in_story("/home/riddle.faden");
    player.enter(line);
    EXPECT_EQ(player.shell.story->snapshot.outcome, outcome);
  }
}

TEST(StoryScreen, WhatAGamebooksHelpNamesCanBeTypedAndASaveCanBePicked) {
  Story story = story_from(
      "story \"B\"\n  start a\npassage a\n  choice \"On\" -> b\npassage b\n  | Far.\n  choice \"Home\" -> "
      "a\n");
  story.session.saves = std::make_shared<MemorySaves>();
  Driver player = in_story(story);
  player.type("1?");
  player.enter("save far");
  player.pick({"Home", "Load", "far"});
  EXPECT_THAT(player.text(), HasSubstr("Far."));
}

TEST(StoryScreen, APageOffersNothingThatItDoesNotShowAndCannotBeQuit) {
  Driver player = in_story("mini", {.is_page = true});
  for (const auto* line : {"w", "n", "quit", "o"}) player.enter(line);
  EXPECT_THAT(player.labels(),
              ElementsAre("Take back the last move", "Begin again", "Load a saved game", "Command"));
  player.press(Key::escape);
  player.type("41");
  EXPECT_EQ(player.view.title, "Küche");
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
