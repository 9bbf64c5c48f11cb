#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "base/text.hpp"
#include "shell/map_view.hpp"
#include "support/playing.hpp"
#include "support/test_files.hpp"

namespace faden::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view tower = R"(story "Tower"
  start yard
var bells: 0..9 = 0
var hero: text = "Nobody"
room yard "Yard"
  north -> gate
  down -> pit
  on take rope if bells > 0
    | It is ringing.
item rope "rope"
  in yard
item pail "pail"
  in yard
passage gate "Gate"
  set bells += 1
  | The bell has rung {bells} times.
  choice "Sign" asks hero
    | Welcome, {hero}.
  choice "Enter" -> top
every turn if player in gate
  | A crow calls.
page notes "Notes" key j
  | Nothing yet.
  choice "Close"
    back
ending top win "Top"
ending pit lose "Pit"
)";

RC_GTEST_PROP(Session, UndoRetracesEveryStep, (std::uint64_t seed)) {
  static const auto worlds = [] {
    auto all = bundled_stories();
    all.push_back(story_from(tower));
    all.push_back(story_from(contents_of("tests/save/everything.faden")));
    return all;
  }();
  Random random{seed};
  Session session(worlds[random.below(static_cast<int>(worlds.size()))], {.seed = seed});
  session.start();
  session.command({Meta::save, "early"});
  std::vector<std::pair<State, std::string>> trail;
  for (int left = random.below(20); left > 0; --left) {
    trail.emplace_back(session.state(), answer_to(session, {"look"}));
    if (random.below(10) == 0 || !make_random_move(session, random)) {
      session.input(random.below(2) == 0 ? "restart" : "load early");
    }
  }
  for (; !trail.empty(); trail.pop_back()) {
    session.input("undo");
    RC_ASSERT(session.state() == trail.back().first);
    RC_ASSERT(answer_to(session, {"look"}) == trail.back().second);
  }
  RC_ASSERT(session.game().depth() == 0);
}

TEST(Session, UndoTakesBackAWholeLine) {
  Session session = begun(tower);
  EXPECT_EQ(answer_to(session, {"undo"}), "There is nothing to undo.");
  answer_to(session, {"wait", "take all"});
  EXPECT_EQ(session.snapshot().inventory.size(), 2);
  session.input("undo");
  EXPECT_TRUE(session.snapshot().inventory.empty());
  EXPECT_EQ(session.game().depth(), 1);
}

TEST(Session, APassageIsShownAgainWithoutRunningAgain) {
  Session session = begun(tower);
  EXPECT_THAT(answer_to(session, {"north"}), HasSubstr("A crow"));
  EXPECT_EQ(answer_to(session, {"look"}), "Gate\nThe bell has rung 1 times.");
  EXPECT_EQ(answer_to(session, {"j", "look"}), "Notes\nNothing yet.");
  EXPECT_EQ(answer_to(session, {"1"}), "Gate\nThe bell has rung 1 times.");
}

TEST(Session, AChoiceThatAsksTakesAnyNextLine) {
  Session session = begun(tower);
  answer_to(session, {"north", "1"});
  EXPECT_EQ(session.snapshot().awaiting, Awaiting::text);
  EXPECT_THAT(answer_to(session, {"@roll 3", "undo. quit"}), HasSubstr("Welcome, undo. quit."));
  EXPECT_THAT(answer_to(session, {"1", "@home"}), HasSubstr("Welcome, @home."));
}

TEST(Session, AnEndingStopsTheLineAndCanBeUndone) {
  Session session = begun(tower);
  const Reply reply = session.input("down. take rope");
  EXPECT_TRUE(reply.understood);
  EXPECT_THAT(plain_text(reply.text), AllOf(HasSubstr("You have lost."), HasSubstr("undo")));
  EXPECT_FALSE(session.input("take rope").understood);
  EXPECT_THAT(answer_to(session, {"undo"}), HasSubstr("Yard"));
  EXPECT_TRUE(session.input("quit").quit);
}

TEST(Session, TheCommandsThatAnEndingNamesAreUnderstood) {
  for (const std::string language : {FADEN_LANGUAGE_CODES}) {
    Session session = begun("story \"S\"\n  language " + language + "\n  start over\nending over\n");
    std::string offer = message_in(language, Message::ending_options);
    std::erase_if(offer, [](char mark) { return mark == ',' || mark == '.'; });
    const auto is_command = [&](std::string_view word) { return Session(session).input(word).understood; };
    EXPECT_EQ(std::ranges::count_if(split_words(offer), is_command), 4) << offer;
  }
}

TEST(Session, BadLinesAreRefused) {
  Session session = begun(tower);
  for (const std::string& line :
       {std::string("n\xff"), std::string(1001, 'n'), std::string(9000, '\xff'), std::string("@roll x"),
        std::string("@start 0"), std::string("@goto top")}) {
    EXPECT_FALSE(session.input(line).understood) << line;
  }
  EXPECT_THAT(answer_to(session, {"\xff"}), HasSubstr("UTF-8"));
  EXPECT_EQ(session.game().depth(), 0);
}

TEST(Session, SaveAndLoadAskForAName) {
  Session session = begun(tower);
  EXPECT_EQ(answer_to(session, {"take rope", "save", "My Game"}), "Saved as \"my game\".");
  EXPECT_THAT(answer_to(session, {"drop rope", "load"}), HasSubstr("Your saves: my game."));
  EXPECT_EQ(answer_to(session, {""}), "Never mind.");
  EXPECT_THAT(answer_to(session, {"load other"}), HasSubstr("no save called \"other\""));
  answer_to(session, {"load", "MY GAME"});
  EXPECT_EQ(session.snapshot().inventory.size(), 1);
}

TEST(Session, SaveNamesAreSafeFileNames) {
  EXPECT_EQ(save_name(" Küche_2 "), "küche_2");
  EXPECT_EQ(save_name("\"../My Saves/A\""), "../My Saves/A");
  for (const char* bad : {"", "..", ".hidden", "a\\b", "a:b", "a\x1b", "/a\x1b"})
    EXPECT_FALSE(save_name(bad)) << bad;
  EXPECT_FALSE(save_name(std::string(41, 'a')));
}

TEST(Session, AStorysOwnHelpStandsInForTheBuiltInOne) {
  Session plain = begun(tower);
  EXPECT_THAT(answer_to(plain, {"?"}), HasSubstr("undo"));
  EXPECT_THAT(answer_to(plain, {"wait", "wait", "j", "1", "statistics"}), HasSubstr("2"));
  Session own = begun(std::string(tower) + "page aid \"Help\"\n  | Ring the bell.\n");
  EXPECT_THAT(answer_to(own, {"?"}), HasSubstr("Ring the bell."));
}

TEST(Session, TheFirstHintNudgesAndTheSecondTells) {
  const auto hint = [](const Game& game) {
    return Hint{
        Hint::Kind::move, Action::of(*find_verb(game.world(), Builtin::take), ItemId{1}), {}, ItemId{1}};
  };
  Session session = begun(tower, {.hint = hint});
  EXPECT_THAT(answer_to(session, {"hint"}), AllOf(HasSubstr("the pail"), Not(HasSubstr("take"))));
  EXPECT_EQ(answer_to(session, {"hint"}), "Try: take pail");
  EXPECT_THAT(answer_to(session, {"wait", "hint"}), Not(HasSubstr("take")));
}

TEST(Session, WhenLostTheHintOffersToGoBack) {
  const SessionOptions options{
      .hint = [](const Game&) { return Hint{.kind = Hint::Kind::lost, .undo_steps = 2}; }};
  Session session = begun(tower, options);
  EXPECT_THAT(answer_to(session, {"wait", "wait", "wait", "hint"}), HasSubstr("Go back 2 moves"));
  session.input("yes");
  EXPECT_EQ(session.game().depth(), 1);
  session.input("yes");
  EXPECT_EQ(session.game().depth(), 1);

  EXPECT_THAT(plain_text(session.load(session.save(), "s")->text), Not(HasSubstr("cannot be won")));
  Session edited = begun(std::string(tower) + "room shed\n", options);
  EXPECT_THAT(plain_text(edited.load(session.save(), "s")->text), HasSubstr("cannot be won"));
}

TEST(Session, ReloadKeepsTheStateAndShowsTheNewWords) {
  Session session = begun(tower);
  answer_to(session, {"take rope", "north"});
  std::string source(tower);
  source.replace(source.find("The bell has"), 8, "The gong");
  source.replace(source.find("Tower"), 5, "Spire");
  EXPECT_THAT(plain_text(session.reload(story_from(source))->text), HasSubstr("The gong has rung"));
  EXPECT_THAT(session.save(), HasSubstr(R"("bells":1)"));
  EXPECT_EQ(session.snapshot().inventory.size(), 1);
}

TEST(AuthorTools, ChangeTheStateAndCanBeUndone) {
  Session session = begun(tower, {.author_tools = true});
  EXPECT_EQ(
      answer_to(session, {"@set bells = 3", "@set bells += 2", "@set hero \"Al\"", "@give pail", "@state"}),
      "player in yard\nbells = 5\nhero = \"Al\"\nrope in yard\npail carried");
  EXPECT_THAT(answer_to(session, {"@goto gate"}), HasSubstr("rung 6 times"));
  EXPECT_THAT(answer_to(session, {"undo", "undo", "@state"}),
              AllOf(HasSubstr("in yard\nbells = 5"), HasSubstr("pail in yard")));
  EXPECT_THAT(answer_to(session, {"@goto notes", "@goto pit", "undo", "1"}), HasSubstr("Yard"));
}

TEST(AuthorTools, AreNamedInTheHelpForAuthorsAlone) {
  Session author = begun(tower, {.author_tools = true});
  EXPECT_THAT(answer_to(author, {"help"}), HasSubstr("@why"));
  Session player = begun(tower);
  EXPECT_THAT(answer_to(player, {"help"}), Not(HasSubstr("@")));
}

TEST(AuthorTools, SayWhatIsWrong) {
  Session session = begun(tower, {.author_tools = true});
  EXPECT_EQ(answer_to(session, {"@goto gaet"}), "no place is called 'gaet'; did you mean gate?");
  EXPECT_EQ(answer_to(session, {"@set bells 10"}), "bells goes from 0 to 9");
  EXPECT_EQ(answer_to(session, {"@give"}), "name the item");
}

TEST(AuthorTools, WhyNamesEachRuleThatWasTried) {
  Session session = begun(tower, {.author_tools = true});
  EXPECT_THAT(answer_to(session, {"take rope", "@why"}),
              HasSubstr("story.faden:8: on take rope if bells > 0\n  did not fit: it needs bells > 0"));
  EXPECT_THAT(answer_to(session, {"@set bells 1", "take rope", "@why"}), HasSubstr("bells > 0\n  ran"));
  EXPECT_THAT(answer_to(session, {"wait", "@why"}), HasSubstr("No rule"));
}

TEST(Session, AWalkOnAMapTellsWhatIsSeenAtItsEnd) {
  Session at_once = begun(contents_of("stories/crypt.faden"));
  Session by_steps = begun(contents_of("stories/crypt.faden"));
  EXPECT_EQ(answer_to(at_once, {"down", "w. s. s"}), answer_to(by_steps, {"down", "w", "s", "s"}));
}

TEST(MapView, ShowsWhatIsSeenAndRemembersOnlyTheGround) {
  Session session = begun(contents_of("tests/save/everything.faden"));
  EXPECT_EQ(answer_to(session, {"map"}), "Places you know: Hall.");
  answer_to(session, {"down", "east"});
  EXPECT_THAT(session.input("map").drawing, ElementsAre("#######", "#<.@.*", "#######"));
  session.input("west");
  const MapView view = *map_view(session.world(), session.state(), 99, 99);
  EXPECT_EQ(view.at(4, 1).known, MapCell::Known::seen);
  EXPECT_EQ(view.at(5, 1).known, MapCell::Known::remembered);
  EXPECT_EQ(view.at(5, 1).symbol, ".");
  EXPECT_EQ(view.at(6, 1).known, MapCell::Known::unknown);
  EXPECT_THAT(draw_map(*map_view(session.world(), session.state(), 3, 1)), ElementsAre("<@."));
}

}  // namespace
}  // namespace faden::testing
