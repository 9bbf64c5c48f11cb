#include "words/phrase.hpp"

#include "base/text.hpp"
#include "support/test_files.hpp"
#include "words/notes.hpp"
#include "words/playing.hpp"

namespace faden::testing {
namespace {

using ::testing::IsSupersetOf;

std::vector<std::string> all_phrases(const Playing& play) {
  Phraser phraser(play.world);
  std::vector<std::string> lines;
  for (const Action& action : offered_actions(play.world, play.game.state()))
    lines.push_back(phraser.phrase(play.game.state(), action));
  return lines;
}

std::vector<std::string> every_story() {
  std::vector<std::string> sources{english_house, german_cellar, polish_hut, riddle_book, awkward_names};
  for (const char* name : {"cloak", "crypt", "lighthouse", "mini", "przeprawa", "schatz-fixed"})
    sources.push_back(contents_of(std::string("stories/") + name + ".faden"));
  for (const char* name :
       {"common_verbs", "german_commands", "implicit", "like_things", "numbers", "polish_commands", "props"})
    sources.push_back(contents_of(std::string("tests/compile/plays/") + name + ".faden"));
  return sources;
}

TEST(Phrase, IsNatural) {
  EXPECT_THAT(
      all_phrases(Playing(english_house)),
      IsSupersetOf({"north", "take iron key", "put hat on table", "put hat in chest", "open door",
                    "unlock chest with brass key", "ask lamp about storm", "ask lamp about something"}));
  EXPECT_THAT(all_phrases(Playing(german_cellar)), IsSupersetOf({"westen", "nimm brett", "zieh stiefel an"}));
  EXPECT_THAT(all_phrases(Playing(polish_hut)), IsSupersetOf({"północ", "weź miksturę", "użyj mikstury"}));
  EXPECT_THAT(all_phrases(Playing(riddle_book)), ::testing::ElementsAre("1", "2", "notes"));
}

TEST(Phrase, GivesEveryOfferedActionAlongRandomPlays) {
  for (const std::string& source : every_story()) {
    Playing play(source);
    Phraser phraser(play.world);
    Random random{1};
    for (int move = 0; move < 40 && !outcome_of(play.world, play.game.state()); ++move) {
      const State& state = play.game.state();
      const std::vector<Action> actions = offered_actions(play.world, state);
      const int count = static_cast<int>(actions.size());
      for (const Action& action : actions) {
        if (move > 0 && random.below(count) > 20) continue;
        const std::string line = phraser.phrase(state, action);
        play.parser.forget();
        play.parser.begin(line);
        ASSERT_TRUE(play.parser.next(state) == Command(action) && !play.parser.next(state))
            << play.world.title << ": '" << line << "' for " << describe(play.world, state, action);
      }
      // Most actions change nothing, so look for one that does.
      for (int tries = 0; tries < 100; ++tries) {
        const auto before = state.values;
        play.game.step(actions[random.below(count)]);
        if (state.values != before) break;
      }
    }
  }
}

TEST(Phrase, CoversOnlyTheCommonCommandsThatAStoryHooks) {
  const std::string hall = "story \"S\"\n  start a\nroom a\nitem bell\n  in a\nitem rope\n  in a\n";
  const std::vector<std::string> plain = all_phrases(Playing(hall + "on any if dark\n  | No.\n"));
  EXPECT_THAT(plain, ::testing::Not(::testing::Contains("pull rope")));
  std::vector<std::string> expected = plain;
  expected.emplace_back("pull rope");
  EXPECT_EQ(all_phrases(Playing(hall + "on pull rope\n  | Ding.\n")), expected);
}

TEST(Phrase, HasOneNumberForEachRunThatRulesTreatAlike) {
  Playing play(
      "story \"S\"\n  start a\nroom a\nverb dial \"dial {0..9999}\"\non dial if number = 1871\n  | "
      "{number}!\n");
  std::vector<std::string> lines = all_phrases(play);
  std::erase_if(lines, [](const std::string& line) { return !line.starts_with("dial"); });
  EXPECT_THAT(lines, ::testing::ElementsAre("dial 0", "dial 1871", "dial 1872"));
}

TEST(Phrase, IsNotNeededForAnAnswerThatNoLineGives) {
  Playing play("story \"S\"\n  start a\npassage a\n  choice \"Stay\" -> a\n  answer \"1\" -> b\nending b\n");
  EXPECT_THAT(all_phrases(play), ::testing::ElementsAre("1"));
}

TEST(Phrase, DescribesActionsInEnglish) {
  std::vector<std::string> descriptions;
  for (const std::string& source : {german_cellar, riddle_book}) {
    const Playing play(source);
    for (const Action& action : offered_actions(play.world, play.game.state()))
      descriptions.push_back(describe(play.world, play.game.state(), action));
  }
  EXPECT_THAT(descriptions,
              IsSupersetOf({"going west", "\"drop langes Brett\"", "\"wirf langes Brett in Schatztruhe\"",
                            "choosing \"Go on\"", "opening the page \"Notes\""}));
}

// `Playing` itself checks that each action is on offer.
TEST(Parser, AnswersEveryJumbleOfWords) {
  const std::vector<std::string_view> words = split_words(
      "take put go to in on with and , . then all but it them again key lamp chest the ask about save ? 1 # "
      "#iron n "
      "back enter open door one nimm leg an alles und sie außer truhe weź i daj klucz wszystko ' - please");
  for (const std::string& source : {english_house, german_cellar, polish_hut, riddle_book, awkward_names}) {
    Playing play(source);
    Random random{2};
    for (int round = 0; round < 1500; ++round) {
      std::string line;
      for (int left = random.between(1, 5); left > 0; --left)
        line.append(words[random.below(static_cast<int>(words.size()))]).append(" ");
      const int moves = play.moves;
      ASSERT_TRUE(!play(line).empty() || play.moves > moves) << line;
    }
  }
}

TEST(Notes, NameTwinsAndKeysThatHideACommand) {
  std::vector<std::string> names;
  for (const Remark& note : word_notes(compiled(awkward_names))) names.push_back(note.name);
  EXPECT_THAT(names, ::testing::ElementsAre("coin", "north_page"));
}

TEST(Notes, SpareWhatAnAuthorMeans) {
  EXPECT_THAT(word_notes(compiled(R"(story "S"
  start a
room a
room b
page aid "Help" key help
item x "wall"
  in a
  scenery
item y "wall"
  in b
  scenery
item p "coin"
  words gold
item q "coin"
  words silver
)")),
              ::testing::IsEmpty());
}

}  // namespace
}  // namespace faden::testing
