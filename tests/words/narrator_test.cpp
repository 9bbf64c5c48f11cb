#include "words/inflection.hpp"
#include "words/playing.hpp"

namespace faden::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Narrator, DescribesARoom) {
  Playing play(english_house);
  EXPECT_EQ(play.opening,
            "Hall\nYou see an oak door, an iron key, a brass key and a chest here. "
            "On the table are a lamp and a lamp oil.\nExits: north, east.");
  EXPECT_EQ(play("e"), "Yard\nYou see a sailor here. The sailor has a pipe.\nExits: east, west.");
  EXPECT_EQ(play("e"), "Maze\nYou see a gem 1 step south and 3 steps east.\nExits: south, east.");
  EXPECT_THAT(play("s. w. open door. n. u"),
              ::testing::EndsWith("Attic\nIt is too dark to see.\n\nExits: down."));
  EXPECT_EQ(Playing("story \"S\"\n  start cell\nroom cell\n").opening,
            "cell\nYou see nothing else of note.\nThere are no exits.");
}

TEST(Narrator, JoinsLinesAndKeepsTheirStyles) {
  Playing play(riddle_book);
  EXPECT_EQ(play.opening, "1\nIt is very cold and quite late.\n\nNobody comes.");
  const Events events = play.game.start();
  const Prose prose = play.narrator.narrate(play.game.state(), events);
  ASSERT_EQ(prose.size(), 3);
  EXPECT_EQ(prose[0].role, Role::heading);
  std::string marked;
  for (const Span& span : spans_of(prose[1]))
    marked += std::string(span.style.emphasis ? "/" : "") + (span.style.strong ? "!" : "") +
              std::string(span.text) + "|";
  EXPECT_EQ(marked, "It is |/very| cold and |!quite| late.|");
}

TEST(Narrator, ListsTheInventoryWithATotal) {
  Playing play(german_cellar);
  EXPECT_EQ(plain_text(play.narrator.inventory(play.game.state())), "Du hast nichts bei dir.");
  play("nimm alles. zieh stiefel an");
  EXPECT_EQ(plain_text(play.narrator.inventory(play.game.state())),
            "Du hast einen rußigen Schlüssel und ein langes Brett bei dir. Du trägst alte Stiefel.\n"
            "Insgesamt: 3 Gegenstände von höchstens 3.");
}

TEST(Narrator, DeclinesGermanNames) {
  const Playing play(german_cellar);
  const auto all_cases = [&](int item, Article article) {
    std::string names;
    for (int index = 0; index < 4; ++index)
      names += play.narrator.name(Noun{item}, static_cast<GrammarCase>(index), article) + ";";
    return names;
  };
  EXPECT_EQ(all_cases(0, Article::definite),
            "der rußige Schlüssel;des rußigen Schlüssels;dem rußigen Schlüssel;den rußigen Schlüssel;");
  EXPECT_EQ(all_cases(1, Article::indefinite),
            "ein langes Brett;eines langen Bretts;einem langen Brett;ein langes Brett;");
  EXPECT_EQ(all_cases(2, Article::indefinite), "alte Stiefel;alter Stiefel;alten Stiefeln;alte Stiefel;");
  EXPECT_EQ(all_cases(5, Article::definite),
            "der kleine Junge;des kleinen Jungen;dem kleinen Jungen;den kleinen Jungen;");
}

TEST(Narrator, ChoosesEnglishArticles) {
  const Playing play(R"(story "S"
  start hall
room hall
  | {a:the nom} is near {a:a acc}, {b:a}, {c:a}, {d:a}, {e:the} and {f:a}.
item a "hourglass"
item b "unicorn"
item c "boots"
  gender plural
item d "Mungo"
  proper
item e "the Minotaur"
item f "égg"
)");
  EXPECT_THAT(
      play.opening,
      HasSubstr(
          "The hourglass is near an hourglass, a unicorn, some boots, Mungo, the Minotaur and an égg."));
}

TEST(Narrator, LetsTheStorysWordingWin) {
  Playing play(english_house + R"(messages
  taken "{item:the} {item?is|are} yours \{*now*}."
  waited ""
  ask_what "What do you want to {command}?"
)");
  EXPECT_EQ(play("take lamp"), "The lamp is yours {now}.");
  EXPECT_EQ(play("wait"), "");
  EXPECT_EQ(play("Pick up"), "? What do you want to pick up?");
}

TEST(Narrator, GivesHelpAndStatisticsThatSuitTheStory) {
  const Playing book(riddle_book);
  EXPECT_THAT(plain_text(book.narrator.help()),
              AllOf(HasSubstr("number"), HasSubstr("j (Notes)"), Not(HasSubstr("north"))));
  EXPECT_THAT(plain_text(Playing(english_house).narrator.help()),
              AllOf(HasSubstr("north"), HasSubstr("ask … about …")));
  EXPECT_EQ(plain_text(book.narrator.statistics(book.game.state(), 7)),
            "Statistics\nMisses: 0\nMoves: 7\nPlaces visited: 1 of 2");
}

TEST(Messages, CountInPolish) {
  std::string counted;
  for (const int count : {0, 1, 2, 5, 12, 22, 111, 114})
    counted += message_in("pl", Message::steps_to, {{"count", count}});
  EXPECT_EQ(counted, "0 kroków 1 krok 2 kroki 5 kroków 12 kroków 22 kroki 111 kroków 114 kroków ");
}

TEST(Messages, KeepControlCodesFromTheTerminal) {
  EXPECT_EQ(message_in("xx", Message::unknown_word, {{"word", "\x1b[2J*{a}*"}}),
            "I do not know the word \"[2J*{a}*\".");
}

TEST(Messages, NameTheFaultOfAWording) {
  const auto fault = [](std::string_view text) {
    const auto result = check_wording(Message::taken, text);
    return result ? "" : result.error().message;
  };
  EXPECT_EQ(fault("{Item:the acc} \\n * }"), "");
  EXPECT_EQ(fault("{other}"), "the message 'taken' has no placeholder {other}");
  EXPECT_EQ(fault("{item:akk}"), "'akk' is neither an article nor a case");
  EXPECT_EQ(fault("{item?is}"), "{item?is} needs two to four variants");
  EXPECT_EQ(fault("{item"), "a '{' is not closed");
  EXPECT_EQ(fault("\\q"), "'\\q' is no escape");
  EXPECT_EQ(fault("\\"), "'\\' is no escape");
}

TEST(Languages, AreComplete) {
  for (const std::string code : {FADEN_LANGUAGE_CODES}) {
    SCOPED_TRACE(code);
    const Language& language = language_of(code);
    EXPECT_THAT(language.faults, ::testing::IsEmpty());
    for (std::size_t i = 0; i < message_keys().size(); ++i)
      EXPECT_TRUE(language.messages[i].usual) << message_keys()[i];
    for (const Pattern& wanted : english().patterns) {
      EXPECT_TRUE(std::ranges::any_of(language.patterns, [&](const Pattern& own) {
        return own.intent == wanted.intent && own.meta == wanted.meta && own.builtin == wanted.builtin;
      })) << wanted.parts.front().shown;
    }
    for (const CommonVerb& verb : common_verbs())
      EXPECT_NE(std::ranges::count(language.common_patterns, &verb, &Pattern::common), 0) << verb.name;
    for (const std::string_view way : direction_names)
      EXPECT_NE(language.entry("directions." + std::string(way)), "");
    EXPECT_EQ(language.list("exits.names").size(), direction_names.size());
  }
}

}  // namespace
}  // namespace faden::testing
