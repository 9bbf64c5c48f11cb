#include "faden/story.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "support/test_files.hpp"

namespace faden::story {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pair;

const std::string well = R"(story "The Well"
  start yard
  author "A. Weber"
  status "Luck {luck}"
var luck: 0..1000 = 1d1000
var wet = false
var mood: Calm, Wary = Wary
room yard "Yard"
  down -> shaft
  choice "Jump" -> splash
room shaft
  north -> outside through gate
item key
  in yard
item gate
  locked with key
ending outside win
ending splash lose
)";

Story story_of(const std::string& source) { return *load_from({{"well.faden", source}}, "well.faden"); }

TEST(Library, LoadsAFileWithWhatItIncludes) {
  const testing::ScratchFolder folder;
  ASSERT_TRUE(write_file(folder.path("main.faden"), "include \"well.faden\"\n"));
  ASSERT_TRUE(write_file(folder.path("well.faden"), well));
  const auto story = load(folder.path("main.faden"));
  ASSERT_TRUE(story);
  EXPECT_EQ(story->title(), "The Well");
  EXPECT_EQ(story->author(), "A. Weber");
  EXPECT_EQ(story->language(), "en");
}

TEST(Library, LoadsFromMemoryAndKeepsToTheStorysFolder) {
  const std::map<std::string, std::string> files{{"tales/main.faden", "include \"parts/well.faden\"\n"},
                                                 {"tales/parts/well.faden", well},
                                                 {"tales/stray.faden", "include \"../well.faden\"\n"},
                                                 {"well.faden", well}};
  EXPECT_TRUE(load_from(files, "tales/main.faden"));
  EXPECT_THAT(load_from(files, "tales/stray.faden").error().front().message, HasSubstr("outside"));
  EXPECT_THAT(load_from(files, "tales/none.faden").error().front().message, HasSubstr("none.faden"));
}

TEST(Library, GivesEveryErrorWithItsPlace) {
  const auto story = load_from({{"a/b.faden", "story \"B\"\n  start x\nroom r\n  up -> y\n"}}, "a/b.faden");
  ASSERT_FALSE(story);
  ASSERT_EQ(story.error().size(), 2);
  EXPECT_EQ(story.error()[1].file, "a/b.faden");
  EXPECT_EQ(story.error()[1].line, 4);
  EXPECT_THAT(load("no/such.faden").error().front().message, HasSubstr("No such file"));
}

TEST(Library, TakesTheWinOfATwineStory) {
  const std::map<std::string, std::string> files{{"t.twee", ":: Start\n[[Home]]\n\n:: Home\nSafe.\n"}};
  EXPECT_EQ(check(*load_from(files, "t.twee")).winnable, std::nullopt);
  EXPECT_EQ(check(*load_from(files, "t.twee", {.win = "Home"})).winnable, true);
}

TEST(Library, TellsHowThingsStand) {
  Game game(story_of(well));
  const Turn turn = game.play("@start 7");
  EXPECT_THAT(turn.text, HasSubstr("Yard"));
  EXPECT_EQ(turn.place, "yard");
  EXPECT_EQ(turn.kind, "room");
  EXPECT_EQ(turn.status, "Luck 7");
  EXPECT_THAT(turn.exits, ElementsAre("down"));
  EXPECT_THAT(turn.items, ElementsAre("key"));
  EXPECT_THAT(turn.choices, ElementsAre("Jump"));
  EXPECT_THAT(turn.vars,
              ElementsAre(Pair("luck", Value(7)), Pair("mood", Value("wary")), Pair("wet", Value(false))));
  EXPECT_EQ(turn.position, std::nullopt);
  EXPECT_EQ(turn.outcome, std::nullopt);

  EXPECT_THAT(game.play("take key").inventory, ElementsAre("key"));
  EXPECT_FALSE(game.play("frobnicate").understood);
  EXPECT_FALSE(game.play("\xff").understood);
  EXPECT_EQ(game.play("1").outcome, Outcome::lose);
  EXPECT_EQ(game.play("undo").outcome, std::nullopt);
  EXPECT_TRUE(game.play("quit").quit);
}

TEST(Library, TellsThePositionOnAMap) {
  Game game(story_of("story \"M\"\n  start m\nmap m\n  row \"<.>\"\n  tile \">\" -> out\nending out\n"));
  EXPECT_EQ(game.play("east").position, (grid::Point{1, 0}));
  EXPECT_EQ(game.play("east").outcome, Outcome::end);
}

TEST(Library, TheSeedDecidesTheDice) {
  const Story story = story_of(well);
  EXPECT_EQ(Game(story, {.seed = 1}).turn(), Game(story, {.seed = 1}).turn());
  EXPECT_NE(Game(story, {.seed = 1}).turn(), Game(story, {.seed = 2}).turn());
}

TEST(Library, GivesHintsAfterAMove) {
  Game first(story_of(well));
  Game game = std::move(first);
  game.play("hint");
  EXPECT_THAT(game.play("hint").text, HasSubstr("take key"));
}

TEST(Library, RestoresASaveOrChangesNothing) {
  Game game(story_of(well), {.seed = 5});
  game.play("take key");
  const Turn saved = game.play("down");

  Game other(story_of(well + "var added = true\n"));
  const Turn opening = other.turn();
  const auto refused = other.restore("{}", "slot 1");
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, HasSubstr("slot 1"));
  EXPECT_EQ(other.turn(), opening);

  ASSERT_TRUE(other.restore(game.save(), "slot 1"));
  EXPECT_EQ(other.turn().place, "shaft");
  EXPECT_EQ(other.turn().inventory, saved.inventory);
  EXPECT_EQ(other.turn().vars.at("luck"), saved.vars.at("luck"));
}

TEST(Library, ATypedSaveTouchesNoFile) {
  const testing::ScratchFolder folder;
  Game game(story_of(well));
  game.play("save " + folder.path("game.json"));
  game.play("down");
  EXPECT_EQ(game.play("load " + folder.path("game.json")).place, "yard");
  EXPECT_FALSE(file_exists(folder.path("game.json")));
}

TEST(Library, FindsADeadEndAndAWalkthroughThatBothPlay) {
  const Story story = story_of(well);
  const Report report = check(story);
  EXPECT_TRUE(report.complete && report.shortest);
  EXPECT_FALSE(report.proved);
  EXPECT_EQ(report.dead_ends, true);
  const Finding& finding = report.findings.at(0);
  EXPECT_EQ(finding.kind, "dead_end");
  EXPECT_EQ(finding.severity, Severity::error);
  EXPECT_EQ(finding.file + ":" + std::to_string(finding.line), "well.faden:9");
  EXPECT_THAT(finding.message, HasSubstr("left behind: key"));

  Game game(story);
  for (const std::string& line : finding.moves) game.play(line);
  EXPECT_EQ(game.turn().place, "shaft");
  EXPECT_THAT(game.turn().inventory, IsEmpty());
  game.play("restart");
  for (const std::string& line : *report.walkthrough) game.play(line);
  EXPECT_EQ(game.turn().outcome, Outcome::win);
}

TEST(Library, ProvesASoundStoryButNotWithAWarning) {
  const std::string sound = "story \"S\"\n  start a\nroom a\n  up -> b\nending b win\n";
  EXPECT_TRUE(check(story_of(sound)).proved);
  const Report report = check(story_of(sound + "room attic\n"));
  EXPECT_FALSE(report.proved);
  EXPECT_EQ(report.findings.at(0).severity, Severity::warning);
  EXPECT_EQ(report.findings.at(0).name, "attic");
}

TEST(Library, IsUndecidedWithoutTimeOrMemory) {
  const Story story = *load("stories/thread.faden");
  EXPECT_FALSE(check(story, {.seconds = 0}).complete);
  EXPECT_FALSE(check(story, {.bytes = 1000}).complete);
}

TEST(Library, GamesOnSeveralThreadsShareAStory) {
  const Story story = *load("stories/mini.faden");
  std::vector<Turn> ends(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(ends.size());
    for (Turn& end : ends) threads.emplace_back([&] { end = Game(story).play("westen. norden. osten"); });
  }
  for (const Turn& end : ends) EXPECT_EQ(end.outcome, Outcome::win);
}

}  // namespace
}  // namespace faden::story
