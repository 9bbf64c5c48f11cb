#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "support/playing.hpp"
#include "support/test_files.hpp"

namespace faden::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using Edits = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string edited(std::string text, Edits edits) {
  for (const auto& [from, to] : edits) {
    EXPECT_THAT(text, HasSubstr(from));
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
      text.replace(at, from.size(), to);
    }
  }
  return text;
}

std::string everything(Edits edits = {}) { return edited(contents_of("tests/save/everything.faden"), edits); }
std::string fixture(Edits edits = {}) { return edited(contents_of("tests/save/version-1.json"), edits); }

std::string save_after(std::initializer_list<std::string_view> lines, Edits edits = {}) {
  Session session = begun(everything(edits), {.forced_face = 2});
  answer_to(session, lines);
  return session.save();
}

struct Resumed {
  Resumed(const std::string& save, Edits edits)
      : session(story_from(everything(edits)), {.author_tools = true}) {
    const auto reply = session.load(save, "old");
    if (!reply) throw std::invalid_argument(reply.error().message);
    text = plain_text(reply->text);
  }
  std::string state() { return answer_to(session, {"@state"}) + "\n"; }
  Session session;
  std::string text;
};

RC_GTEST_PROP(Save, LoadGivesTheSameGame, (std::uint64_t seed)) {
  static const auto worlds = [] {
    auto all = bundled_stories();
    all.insert(all.end(), 3, story_from(everything()));
    return all;
  }();
  Random random{seed};
  const auto& world = worlds[random.below(static_cast<int>(worlds.size()))];
  Session played(world, {.seed = seed});
  played.start();
  for (int moves = random.below(25); moves > 0 && make_random_move(played, random);) --moves;
  played.input("@roll 2 1");

  Session loaded(world, {.seed = seed + 1});
  RC_ASSERT(static_cast<bool>(loaded.load(played.save(), "s")));
  RC_ASSERT(loaded.state() == played.state());
  RC_ASSERT(loaded.save() == played.save());
  RC_ASSERT(answer_to(loaded, {"look"}) == answer_to(played, {"look"}));
}

RC_GTEST_PROP(Save, DamageIsRefusedOrLeavesAPlayableGame, (std::uint64_t seed)) {
  static const auto world = story_from(everything());
  Random random{seed};
  Session session(world);
  session.start();
  for (int round = 0; round < 10; ++round) {
    std::string bytes = fixture();
    constexpr std::string_view alphabet = "0123456789-e\"x[]{}\xff";
    bytes[random.below(static_cast<int>(bytes.size()))] = alphabet[random.below(alphabet.size())];
    const State before = session.state();
    if (!session.load(bytes, "s")) RC_ASSERT(session.state() == before);
    for (const VarId id : world->variables.ids()) {
      RC_ASSERT(session.state().values[id] >= world->variables[id].low);
      RC_ASSERT(session.state().values[id] <= world->variables[id].high);
    }
    RC_ASSERT(make_random_move(session, random));
  }
}

TEST(Save, VersionOneStaysReadable) {
  Resumed game(fixture(), {});
  EXPECT_THAT(game.text, AllOf(HasSubstr("You have 3 coins, Zoë."), Not(HasSubstr("story"))));
  EXPECT_EQ(game.state(),
            "player in desk\ngold = 3\nalarm = true\nmood = angry\nnext = cellar\nhero = \"Zoë\"\n"
            "key in bag\nbox in hall, open\nbag carried, open\nlamp in cellar at 4,1, lit\ncap worn\n");
  EXPECT_THAT(answer_to(game.session, {"1"}), HasSubstr("his tired eyes at your 4 coins"));
  EXPECT_THAT(answer_to(game.session, {"2", "wait"}), HasSubstr("The clock is still. Tock."));
  EXPECT_THAT(game.state(), HasSubstr("gold = 6"));  // the die that was fixed
  game.session.input("down");
  EXPECT_EQ(game.session.input("map").drawing.at(1), "#<@.*..");
}

TEST(Save, RefusesByNameAndChangesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "is not a faden save"},
      {"[1]", "is not a faden save"},
      {R"({"format": "other"})", "is not a faden save"},
      {std::string(100'000, '['), "is not a faden save"},
      {fixture().substr(0, 200), "is damaged"},
      {fixture({{R"("version": 1)", R"("version": 2)"}}), "version 2"},
      {fixture({{R"("version": 1)", R"("version": "1")"}}), "is damaged (in its version)"},
      {fixture({{"Everything", "Else"}}), "another story, \"Else\""},
      {fixture({{R"("items")", R"("things")"}}), "is damaged (in its items)"},
      {fixture({{R"("gold":3)", R"("gold":3e99)"}}), "is damaged (in its variables)"},
      {fixture({{R"("state":")", R"("state":"x)"}}), "is damaged (in its dice)"},
      {fixture({{R"("carried")", R"({"item":"key"})"}}), "is damaged (in its items)"},
  };
  Session session = begun(everything());
  const State before = session.state();
  for (const auto& [bytes, reason] : cases) {
    const auto loaded = session.load(bytes, "mine");
    ASSERT_FALSE(loaded) << reason;
    EXPECT_THAT(loaded.error().message, AllOf(HasSubstr("\"mine\""), HasSubstr(reason)));
    EXPECT_EQ(session.state(), before);
    EXPECT_EQ(session.game().depth(), 0);
  }
}

TEST(Save, ReadsAsAnEditorSavesIt) {
  EXPECT_EQ(Resumed("\xEF\xBB\xBF" + fixture({{"\n", "\r\n"}}), {}).state(), Resumed(fixture(), {}).state());
}

TEST(Save, BringsNoControlCodes) {
  EXPECT_THAT(Resumed(fixture({{"You have", "\\u001b[2J"}}), {}).text, Not(HasSubstr("\x1b")));
}

TEST(SaveAfterEdit, NewThingsGetTheirFirstValues) {
  Resumed game(fixture(), {{"var gold", "var luck: 1..9 = 7\nitem coin \"coin\"\n  in box\nvar gold"}});
  EXPECT_THAT(game.state(), AllOf(HasSubstr("luck = 7"), HasSubstr("coin in box"), HasSubstr("gold = 3")));
  EXPECT_THAT(game.text, Not(HasSubstr("story")));
}

TEST(SaveAfterEdit, WhatIsGoneIsDroppedWithANotice) {
  Resumed game(fixture(),
               {{"alarm", "bell"}, {"item bag \"bag\"", "item sack \"sack\""}, {"purse", "wallet"}});
  EXPECT_THAT(game.text, AllOf(HasSubstr("dropped: purse, alarm, bag."), HasSubstr("adjusted: key.")));
  EXPECT_THAT(game.state(), AllOf(HasSubstr("bell = false"), HasSubstr("key in cellar at 5,1")));
  EXPECT_THAT(game.text, HasSubstr("your 4 coins"));
}

TEST(SaveAfterEdit, ValuesAreFittedToTheirVariables) {
  Resumed game(fixture(), {{"0..20", "5..20"}, {"angry", "cross"}});
  EXPECT_THAT(game.text, HasSubstr("adjusted: gold, mood."));
  EXPECT_THAT(game.state(), AllOf(HasSubstr("gold = 5"), HasSubstr("mood = calm")));
  EXPECT_THAT(Resumed(fixture(), {{"calm, angry", "angry, calm"}}).state(), HasSubstr("mood = angry"));
}

TEST(SaveAfterEdit, OnceIsKnownByItsTextOrElseItsPosition) {
  const std::string save = save_after({"wait"});
  Resumed added(save, {{"  on wait\n", "  on wait\n    once\n      | A door slams.\n"}});
  EXPECT_THAT(answer_to(added.session, {"wait"}), HasSubstr("A door slams. The clock is still. Tock."));
  Resumed reworded(save, {{"A clock strikes", "A bell rings"}, {"Tick", "Click"}});
  EXPECT_THAT(answer_to(reworded.session, {"wait"}), HasSubstr("The clock is still. Tock."));
}

TEST(SaveAfterEdit, AWalledUpTileGivesTheEntry) {
  const std::string save = save_after({"down", "east", "drop lamp", "east"});
  Resumed walled(save, {{"#<@..k..#", "#<@##k..#"}});
  EXPECT_THAT(walled.state(),
              AllOf(HasSubstr("player in cellar at 2,1"), HasSubstr("lamp in cellar at 2,1")));
  Resumed shrunk(save, {{"#<@..k..#", "<@k"}, {"#########", "###"}});
  EXPECT_THAT(shrunk.state(), HasSubstr("player in cellar at 1,1"));
  EXPECT_THAT(shrunk.text, HasSubstr("adjusted: cellar"));
}

TEST(SaveAfterEdit, APlaceThatIsGoneGivesTheLastRoomOrTheStart) {
  Resumed passage(fixture(), {{"desk", "counter"}});
  EXPECT_THAT(passage.text, AllOf(HasSubstr("dropped: desk"), HasSubstr("Hall")));
  EXPECT_EQ(passage.session.snapshot().title, "Hall");
  Resumed room(save_after({}), {{"hall", "lobby"}, {"start lobby", "start desk"}});
  EXPECT_THAT(room.text, HasSubstr("The clerk"));
  EXPECT_EQ(room.session.snapshot().choices.size(), 3);
}

TEST(SaveAfterEdit, APlaceOfAnotherKindIsEnteredAnew) {
  const std::string save =
      save_after({}, {{"start hall", "start attic"}, {"item key", "room attic\nitem key"}});
  Resumed game(save, {{"item key", "passage attic\n  | Dust.\n  choice \"Go\" -> hall\nitem key"}});
  EXPECT_THAT(game.text, AllOf(HasSubstr("adjusted: attic"), HasSubstr("Dust.")));
  EXPECT_EQ(here_of(game.session.world(), game.session.state()), Location::nowhere);
}

TEST(SaveAfterEdit, ARingOfOldAndNewLocationsIsUndone) {
  const std::string save = fixture({{R"("carried")", R"({"item":"urn"})"}});
  Resumed game(save, {{"item lamp", "item urn \"urn\"\n  container\n  in key\nitem lamp"},
                      {"item key \"key\"", "item key \"key\"\n  container"}});
  EXPECT_THAT(game.state(), AllOf(HasSubstr("bag carried"), HasSubstr("urn in key")));
}

}  // namespace
}  // namespace faden::testing
