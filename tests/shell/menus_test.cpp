#include <gmock/gmock.h>

#include <set>

#include "shell/screens/labels.hpp"
#include "shell_driver.hpp"

namespace faden::shell {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Menus, TheSelectionWrapsRoundAndStartsAtTheTopOfEachScreen) {
  Driver player;
  EXPECT_THAT(player.labels(), ElementsAre("New game", "Options", "Credits", "Quit"));
  player.press(Key::up);
  EXPECT_EQ(player.view.selected, 3);
  player.press(Key::down);
  EXPECT_EQ(player.view.selected, 0);
  player.type("jjk ");
  EXPECT_EQ(player.shell.screen(), Screen::options);
  EXPECT_EQ(player.view.selected, 0);
  player.send(Hover{2});
  EXPECT_EQ(player.view.selected, 2);
  player.press(Key::backspace);
  EXPECT_EQ(player.shell.screen(), Screen::main_menu);
  EXPECT_EQ(player.view.selected, 0);
  player.press(Key::escape);
  player.send(Pick{4});
  EXPECT_FALSE(player.view.finished);
  player.pick({"Quit"});
  EXPECT_TRUE(player.view.finished);
}

// Plays until the screen changes.
void lose_game(Driver& player) {
  const Screen game = player.shell.screen();
  if (game == Screen::ambush) {
    games::Ambush& ambush = player.shell.ambush->ambush;
    ambush.health = 1;
    ambush.enemies.push_back({ambush.player + grid::Point{2, 0}, true});
    player.press(Key::right);
  }
  for (int count = 0; count < 5000 && player.shell.screen() == game; ++count) {
    player.send(player.view.ticking ? Input(Tick{60}) : Press{{Key::end}});
  }
  player.rest();
}

struct Route {
  Screen screen;
  std::vector<std::string> picks;
  Screen after_escape;
  bool is_result = false;
};

const std::vector<Route>& routes() {
  using enum Screen;
  static const std::vector<Route> all{
      {main_menu, {}, main_menu},
      {new_game, {"New game"}, main_menu},
      {story_files, {"New game", "A story file…"}, new_game},
      {story_path, {"New game", "A story file…", "Type a path…"}, story_files},
      {race_players, {"New game", "The race"}, new_game},
      {ambush_sides, {"New game", "The ambush"}, new_game},
      {ambush_people, {"New game", "The ambush", "3 sides"}, ambush_sides},
      {options, {"Options"}, main_menu},
      {credits, {"Credits"}, main_menu},
      {story, {"New game", "Mini"}, really_quit},
      {really_restart, {"New game", "Mini", "More…", "Begin again"}, story},
      {race, {"New game", "The race", "4 players"}, really_quit},
      {race_result, {"New game", "The race", "1 player"}, really_quit, true},
      {ambush, {"New game", "The ambush", "Alone"}, really_quit},
      {ambush_result, {"New game", "The ambush", "Alone"}, really_quit, true},
      {skirmish, {"New game", "The ambush", "2 sides", "2 players", "Ready"}, really_quit},
      {curtain, {"New game", "The ambush", "4 sides", "2 players"}, really_quit},
      {skirmish_result, {"New game", "The ambush", "2 sides", "1 player"}, really_quit, true},
  };
  return all;
}

Driver follow(const Route& route) {
  Driver player;
  player.pick(route.picks);
  if (route.is_result) lose_game(player);
  EXPECT_EQ(player.shell.screen(), route.screen);
  return player;
}

TEST(Menus, EveryScreenCanBeReachedAndLeft) {
  std::set<Screen> seen;
  for (const Route& route : routes()) {
    Driver player = follow(route);
    seen.insert(player.shell.screen());
    player.press(Key::escape);
    EXPECT_EQ(player.shell.screen(), route.after_escape);
    seen.insert(player.shell.screen());
    player.send(Close{});
    seen.insert(player.shell.screen());
  }
  EXPECT_EQ(seen.size(), static_cast<std::size_t>(Screen::finished) + 1);
}

TEST(Menus, EveryEntryDoesSomethingInEveryLanguageAndClosingEndsTheProgram) {
  for (const Route& route : routes()) {
    Driver first = follow(route);
    for (const char* language : {"de", "pl"}) {
      first.shell.options.language = language;
      EXPECT_NE(view_of(first.shell).hint, first.view.hint);
    }
    for (const std::string& label : first.labels()) {
      if (route.screen == Screen::skirmish) break;
      Driver player = follow(route);
      const View before = player.view;
      player.pick({label});
      EXPECT_TRUE(player.view != before) << label;
      EXPECT_TRUE(label != "Back" || player.shell.screen() == route.after_escape);
    }
    first.send(Close{});
    EXPECT_TRUE(first.view.finished);
  }
}

TEST(Menus, ReallyQuitReturnsToTheGameAsItWasOrLeavesIt) {
  for (const Route& route : routes()) {
    if (route.after_escape != Screen::really_quit) continue;
    Driver player = follow(route);
    player.type("s");
    player.send(Tick{200});
    const View before = player.view;
    player.press(Key::f10);
    EXPECT_THAT(player.text(), HasSubstr("Really quit?"));
    player.send(Tick{600});
    player.pick({"No"});
    EXPECT_TRUE(player.view == before);
    player.press(Key::escape);
    player.press(Key::escape);
    EXPECT_TRUE(player.view == before);
    player.press(Key::escape);
    player.pick({"Yes"});
    EXPECT_EQ(player.shell.screen(), Screen::main_menu);
  }
}

TEST(Menus, LeavingAGameThatWasStartedDirectlyFinishes) {
  Driver player;
  start_in_ambush(player.shell, 3);
  EXPECT_EQ(player.shell.screen(), Screen::curtain);
  player.press(Key::escape);
  player.pick({"Yes"});
  EXPECT_TRUE(player.view.finished);
}

TEST(Menus, AFileThatCannotBeOpenedSaysWhyAndAnotherCanBeTried) {
  Driver player;
  player.pick({"New game", "A story file…", "locked/"});
  EXPECT_EQ(player.view.notice, "cannot read '/locked'");
  player.pick({"home/", "broken.faden"});
  EXPECT_THAT(player.view.notice, HasSubstr("broken.faden:2: "));
  player.pick({"Type a path…"});
  player.enter("riddle.faden");
  EXPECT_EQ(player.view.title, "Riddle");
}

TEST(Options, TheLocaleChoosesTheLanguageUntilOneIsStored) {
  const auto store = std::make_shared<MemorySaves>();
  EXPECT_EQ(Driver(test_services(store, "fr_FR")).labels()[0], "New game");
  EXPECT_EQ(Driver(test_services(store, "pl_PL.UTF-8")).labels()[0], "Nowa gra");
  Driver player(test_services(store, "de_AT"));
  player.pick({"Optionen", "Schwierigkeit", "Faden und Steine", "Schriftgröße (Fenster)"});
  player.press(Key::home);
  player.press(Key::left);
  EXPECT_EQ(player.view.title, "Opcje");
  const Driver later(test_services(store, "de_AT"));
  EXPECT_EQ(later.shell.options, (Options{"pl", games::Difficulty::hard, true, 2}));
  EXPECT_EQ(later.view.text_size, 125);
}

Driver with_options(std::string_view bytes) {
  const auto store = std::make_shared<MemorySaves>();
  EXPECT_TRUE(store->write("options", bytes));
  Driver player(test_services(store));
  EXPECT_EQ(**store->read("options"), bytes);
  return player;
}

TEST(Options, VersionOneIsReadForEver) {
  const std::string stored =
      R"({"format": "faden options", "version": 1, "language": "de", "difficulty": "easy",
                                 "thread_and_stones": true, "text_size": "huge"})";
  const Options options{"de", games::Difficulty::easy, true, 3};
  EXPECT_EQ(with_options(stored).shell.options, options);
  EXPECT_EQ(with_options("\xEF\xBB\xBF" + stored + "\r\n").shell.options, options);
}

TEST(Options, CaseAndBlanksInAValueDoNotMatter) {
  const Driver player =
      with_options(R"({"format": "faden options", "version": 1, "language": "DE", "difficulty": " Easy "})");
  EXPECT_EQ(player.shell.options.language, "de");
  EXPECT_EQ(player.shell.options.difficulty, games::Difficulty::easy);
}

TEST(Options, WhatCannotBeUsedLeavesTheDefaults) {
  EXPECT_THAT(with_options(R"({"format": "faden options", "version": 2})").view.notice, HasSubstr("newer"));
  for (const char* damaged : {"", "[]", R"({"format": "faden options"})", R"({"format": 1, "version": 1})"}) {
    EXPECT_EQ(with_options(damaged).view.notice, "options.json is damaged, and was not used.");
  }
  const Driver odd = with_options(
      R"({"format": "faden options", "version": 1, "language": "xx", "text_size": 7, "thread_and_stones": ""})");
  EXPECT_EQ(odd.shell.options, Options{});
}

TEST(Labels, EveryLanguageHasTheSameKeysAndPlaceholders) {
  const auto outline = [](const LabelTable& table) {
    std::set<std::string> keys;
    for (const auto& [key, text] : table) {
      keys.emplace(key);
      for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1)) {
        keys.insert(std::string(key) + std::string(text.substr(at, 3)));
      }
    }
    return keys;
  };
  EXPECT_EQ(label_tables().size(), 3);
  for (const auto& [code, table] : label_tables())
    EXPECT_EQ(outline(table), outline(label_tables().at("en")));
}

Input random_input(Random& random) {
  const auto key = static_cast<Key>(random.between(1, static_cast<int>(Key::end)));
  switch (random.below(8)) {
    case 0: return Pick{random.between(-1, 8)};
    case 1: return Touch{{random.between(-1, 45), random.between(-1, 20)}};
    case 2: return Tick{random.below(90)};
    case 3: return Hold{{key, 0, random.between(-1, 5)}, random.below(2) == 0};
    case 4: return Press{{Key::character, U"nsewu12:?ft ł\x17"[random.below(14)]}};
    default: return Press{{key == Key::escape ? Key::enter : key, 0, random.between(-1, 0)}};
  }
}

TEST(Shell, ASeedWithAnyInputsReplaysExactly) {
  for (const Route& route : routes()) {
    Driver first = follow(route);
    Driver second = follow(route);
    Random random{static_cast<std::uint64_t>(route.screen)};
    for (int count = 0; count < 150; ++count) {
      const Input input = random_input(random);
      first.send(input);
      second.send(input);
      ASSERT_TRUE(first.view == second.view);
    }
  }
}

}  // namespace
}  // namespace faden::shell
