#include <gmock/gmock.h>

#include "check/advice.hpp"
#include "check/agreement.hpp"
#include "check/check.hpp"
#include "compile/compile.hpp"
#include "support/test_files.hpp"

namespace faden::check {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

World world_of(const std::string& body) {
  auto world = compile("case.faden", "story \"Case\"\n  start hall\n" + body);
  if (!world) ADD_FAILURE() << format_error(world.error().front());
  return world ? *std::move(world) : World{};
}

// "kind:line" for each finding. The searches for large stories must agree.
std::vector<std::string> findings_in(const std::string& body) {
  const World world = world_of(body);
  EXPECT_TRUE(Referee(world, {}).compare({.exhausts = false}, 20).value().knows_dead_ends);
  const Report report = check_story(world, {});
  EXPECT_TRUE(report.complete);
  std::vector<std::string> list;
  list.reserve(report.findings.size());
  for (const Finding& finding : report.findings)
    list.push_back(std::string(name_of(finding.kind)) + ":" + std::to_string(finding.line));
  return list;
}

const std::string cellar = R"(room hall
  down -> cellar
room cellar
  north
    if has key
      -> free
item key "iron key"
  in hall
ending free win
)";

TEST(Findings, TheObstacleIsFoundThroughTheNounsOfARule) {
  const Report report = check_story(world_of(R"(room hall
  north <-> vault through door
room vault
item door
  locked with key
item key
  in vault
item coin
  in vault
item slot
  in hall, fixed, container
  after put coin in self
    -> free
ending free win
)"),
                                    {});
  EXPECT_EQ(report.findings.at(0).cause, "out of reach: key, which line 4 needs");
}

TEST(Findings, TheCauseIsNotWhatWaitsFurtherOn) {
  const std::string rooms = R"(room hall
  on enter
    once
      move flag to chest
  down <-> cellar
room cellar
  dark
  north
    if not dark and oiled
      -> deck
room deck
  north
    if has flag
      -> free
item chest
  in deck, fixed, container
item flag
ending free win
routine oil
  set oiled = true
)";
  const auto cause_in = [&](const std::string& more) {
    return check_story(world_of(rooms + more), {}).findings.at(0).cause;
  };
  EXPECT_EQ(
      cause_in(
          "var oiled = false\nitem lamp\n  in cellar, fixed, light, lit\n  on extinguish\n    | No.\n"
          "item butter\n  in hall, fixed\n  on use\n    do oil\n  on wear\n    move butter to nowhere\n"),
      "destroyed: butter, which line 30 needs");
  EXPECT_EQ(cause_in("var oiled = true\nitem lamp\n  carried, light\n  on use\n    | No.\nitem oil_can\n  in "
                     "hall, fixed\n  on use\n    do oil\n"),
            "left behind: lamp, which gives light");
}

TEST(Findings, ADeadEndNamesItsMoveAndWhatWasLeftBehind) {
  const Report report = check_story(world_of(cellar), {});
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].line, 4);
  EXPECT_EQ(report.findings[0].name, "hall");
  EXPECT_EQ(report.findings[0].cause, "left behind: iron key, which line 7 needs");
  EXPECT_THAT(report.findings[0].moves, ElementsAre("down"));
  EXPECT_EQ(report.walkthrough->size(), 3U);
  EXPECT_TRUE(report.shortest);
}

TEST(Findings, AllowedDeadEndsAreNotReported) {
  EXPECT_THAT(findings_in(cellar + "allow dead_ends if player in cellar\n"), IsEmpty());
}

// Going south at the last moment is fatal even if that turn is free, so it is a finding of its own.
TEST(Findings, ATimerIsOneFindingForEachPlace) {
  EXPECT_THAT(findings_in(R"(var time: 0..6 = 6
room hall
  north <-> yard
room yard
  north
    if time > 0
      -> free
item coin "coin"
  in hall
every turn
  set time -= 1
ending free win
)"),
              ElementsAre("dead_end:5", "dead_end:12", "dead_end:12"));
}

TEST(Findings, GivingUpIsNoWayOut) {
  EXPECT_THAT(findings_in(R"(passage hall
  choice "Leave" -> home
  choice "Jump" -> pit
passage pit
page menu "Menu"
  choice "Give up" -> lost
  choice "Go on"
    back
ending home
ending lost lose
)"),
              ElementsAre("dead_end:5"));
}

TEST(Findings, AFatalOpeningRollIsReportedWithItsDice) {
  const std::string story =
      "var luck: 1..3 = 1d3\nroom hall\n  north\n    if luck < 3\n      -> free\nending free win\n";
  EXPECT_THAT(findings_in(story), ElementsAre("dead_end:4"));
  EXPECT_THAT(check_story(world_of(story), {}).findings[0].moves, ElementsAre("@start 3"));
  EXPECT_THAT(check_story(world_of(story), {}, {.forced_face = 1}).findings, IsEmpty());
}

TEST(Findings, ALoopIsReportedAtTheFirstJumpThatGoesRound) {
  EXPECT_THAT(
      findings_in("room hall\n  north -> a\npassage a\n  -> b\npassage b\n  -> c\npassage c\n  -> b\n"),
      ElementsAre("loop:8"));
}

TEST(Findings, ALongCountIsNoLoop) {
  EXPECT_THAT(findings_in("var n: 0..3000 = 0\npassage hall\n  set n += 1\n  if n < 3000\n    -> hall\n  -> "
                          "free\nending free win\n"),
              IsEmpty());
}

TEST(Findings, ClaimsHoldInEndingsToo) {
  EXPECT_THAT(findings_in(cellar + "allow dead_ends\nnever player in free\nalways has key or not player in "
                                   "free\npossible key in free\n"),
              ElementsAre("claim:13", "claim:15"));
}

TEST(Findings, NothingInsideAnUnreachablePlaceIsReported) {
  EXPECT_THAT(findings_in("room hall\nroom attic\n  on wait\n    if true\n      | Dust.\n"),
              ElementsAre("unreachable:4"));
}

TEST(Findings, AnAnswerThatNoPlayerCanTypeIsNoWayToWin) {
  EXPECT_THAT(
      findings_in(
          "passage hall\n  choice \"Wait\"\n    | Time passes.\n  answer \"1\" -> free\nending free win\n"),
      ElementsAre("unwinnable:7", "unreachable:6", "unreachable:7"));
}

TEST(Findings, AnUnwinnableStoryNamesTheObstacle) {
  const Report report = check_story(
      world_of("room hall\n  north\n    if has key\n      -> free\nitem key \"key\"\nending free win\n"), {});
  EXPECT_EQ(report.winnable, false);
  EXPECT_EQ(report.findings[0].cause, "out of reach: key, which line 5 needs");
}

// Shortcuts that would give a false proof.
TEST(Findings, AnExtraItemCanSpringATrap) {
  EXPECT_THAT(findings_in(R"(room hall
  down
    if has key
      -> cellar
room cellar
  north
    if has key and not has bell and not bell in cellar
      -> free
item key "key"
  in hall
item bell "bell"
  in hall
ending free win
)"),
              ElementsAre("dead_end:4"));
}

TEST(Findings, ADoorThatARuleLocksSplitsItsRegion) {
  EXPECT_THAT(findings_in(R"(room hall
  north <-> yard through door
  south
    if has key
      -> free
room yard
item door "door"
  after close
    set door is locked
item key "key"
  in hall
ending free win
)"),
              ElementsAre("dead_end:10", "dead_end:10"));
}

TEST(Findings, ASearchThatIsStoppedProvesNothing) {
  const Limits limits{.keep_going = [](const Progress&) { return false; }};
  const Report report = check_story(world_of(cellar), limits);
  EXPECT_FALSE(report.complete);
  EXPECT_EQ(report.winnable, std::nullopt);
  EXPECT_EQ(report.dead_ends, std::nullopt);
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.advice, HasSubstr("interrupted"));
}

TEST(Advice, FollowingItWins) {
  const World world = *compile("crypt.faden", testing::contents_of("stories/crypt.faden"));
  Game game(world, 1);
  game.start();
  Adviser adviser;
  for (int turn = 0; turn < 100 && !outcome_of(world, game.state()); ++turn)
    game.step(adviser.advise(game, {}, {}).moves.at(0).action);
  EXPECT_EQ(outcome_of(world, game.state()), Outcome::win);
}

TEST(Advice, ALostGameIsToldHowFarToUndo) {
  const World world = world_of(cellar);
  const Action wait = Action::of(*find_verb(world, Builtin::wait));
  Game game(world, 1);
  game.start();
  for (const Action& action :
       {wait, wait, Action::of(*find_verb(world, Builtin::go, Direction::down)), wait, wait, wait, wait})
    game.step(action);
  const Adviser::Advice advice = Adviser().advise(game, {}, {});
  EXPECT_EQ(advice.is_winnable, false);
  EXPECT_EQ(advice.undo_steps, 5);
}

}  // namespace
}  // namespace faden::check
