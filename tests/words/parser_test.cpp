#include "words/playing.hpp"

namespace faden::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Parser, ReadsTheUsualWaysToSayAThing) {
  Playing play(english_house);
  EXPECT_EQ(play("Pick up the IRON key!"), "You take the iron key.");
  EXPECT_EQ(play("put iron down"), "You drop the iron key.");
  EXPECT_EQ(play("please take off my hat"), "You take off the hat.");
  EXPECT_EQ(play("put hat on"), "You put on the hat.");
  EXPECT_EQ(play("take lamp from table"), "You take the lamp.");
  EXPECT_EQ(play("turn the lamp on"), "You light the lamp.");
  EXPECT_EQ(play("put lamp onto table"), "You put the lamp on the table.");
  EXPECT_EQ(play("look at hat"), "You see nothing special about the hat.");
  EXPECT_EQ(play("z"), "Time passes.");
  EXPECT_EQ(play("l. i."), "<look> <inventory>");
  EXPECT_EQ(play("?"), "<help>");
  EXPECT_THAT(play("go to the east"), StartsWith("Yard"));
  EXPECT_THAT(play("sail w"), StartsWith("Hall"));
}

TEST(Parser, ReadsWhatANewPlayerTries) {
  Playing play(english_house);
  for (const auto* line : {"where am I?", "exits", "look north", "look down"})
    EXPECT_EQ(play(line), "<look>");
  for (const auto* line :
       {"look closely at my hat", "peer into the hat", "look down hat", "what is in the hat?"})
    EXPECT_EQ(play(line), "You see nothing special about the hat.");
  EXPECT_EQ(play("take the lamp out"), "You take the lamp.");
  EXPECT_EQ(play("let go of the lamp"), "You drop the lamp.");
}

TEST(Parser, AnExceptionHoldsWhereverItStands) {
  const std::string things = R"(  start hall
room hall
item chest "chest"
  in hall, fixed, container
item coin "coin"
  in chest
item rope "rope"
  in chest
item gem "gem"
  in chest
)";
  const auto carried_after = [&](const std::string& language, std::string_view line) {
    Playing play("story \"S\"\n  language " + language + "\n" + things);
    play(line);
    std::string names;
    for (const ItemId item : play.world.items.ids()) {
      if (is_in_hands(where(play.world, play.game.state(), item))) names += play.world.items[item].name + ".";
    }
    return names;
  };
  for (const auto* line : {"take all from chest except coin", "take all except coin from chest",
                           "take everything out of the chest, but not the coin", "take all except for coin",
                           "take all apart from the coin", "take all from chest apart from the coin"})
    EXPECT_EQ(carried_after("en", line), "rope.gem.") << line;
  EXPECT_EQ(carried_after("en", "take all from chest but coin and gem"), "rope.");
  EXPECT_EQ(carried_after("en", "take all from chest but frobozz"), "");
  EXPECT_EQ(carried_after("en", "take all. put all in chest except coin"), "coin.");
  EXPECT_EQ(carried_after("de", "nimm alles aus chest bis auf coin"), "rope.gem.");
  EXPECT_EQ(carried_after("pl", "weź wszystko z chest z wyjątkiem coin"), "rope.gem.");
}

TEST(Parser, SaysWhyItRefuses) {
  Playing play(english_house);
  EXPECT_EQ(play("take Frobozz"), "! I do not know the word \"Frobozz\".");
  EXPECT_EQ(play("exmaine lamp"), "! I do not know the word \"exmaine\". Did you mean \"examine\"?");
  EXPECT_EQ(play("take apple"), "! You see no such thing here.");
  EXPECT_EQ(play("take lamp from chest"), "! You see no such thing here.");
  EXPECT_EQ(play("lamp"), "! Say what you want to do with the lamp.");
  EXPECT_EQ(play("put hat in hat"), "! That needs two different things.");
  EXPECT_EQ(play("put hat in lamp and chest"), "! Name just one thing for that.");
  EXPECT_EQ(play("take it"), "! I am not sure what \"it\" refers to.");
  EXPECT_EQ(play("again"), "! There is nothing to repeat.");
  EXPECT_THAT(play("with take"), StartsWith("! I did not understand"));
  EXPECT_THAT(play("..."), StartsWith("! I did not understand"));
  EXPECT_THAT(play("  "), StartsWith("! Type something"));
  EXPECT_THAT(play(std::string(max_line_characters + 1, 'x')), HasSubstr("too long"));
  EXPECT_EQ(play.moves, 0);
}

TEST(Parser, AsksForWhatIsMissing) {
  Playing play(english_house);
  EXPECT_EQ(play("take"), "? Take what?");
  EXPECT_EQ(play("key"), "? Which key: the iron key or the brass key?");
  EXPECT_EQ(play("the brass one"), "You take the brass key.");
  EXPECT_EQ(play("put brass key"), "? Put brass key in what?");
  EXPECT_EQ(play("chest"), "The chest is closed.");
  EXPECT_EQ(play("give hat"), "? Give hat to whom?");
  EXPECT_EQ(play("wait"), "Time passes.");
  EXPECT_EQ(play("x key"), "? Which key: the iron key or the brass key?");
  EXPECT_EQ(play("1"), "You see nothing special about the iron key.");
  EXPECT_EQ(play("go"), "? Where to?");
  EXPECT_THAT(play("east"), StartsWith("Yard"));
}

TEST(Parser, PrefersAWholeNameAndWhatSuitsTheVerb) {
  Playing play(english_house);
  EXPECT_EQ(play("take lamp"), "You take the lamp.");
  EXPECT_EQ(play("take iron key. take key"), "You take the iron key. You take the brass key.");
}

TEST(Parser, GuessesWhatAnyoneWould) {
  Playing play(R"(story "Test"
  start hall
room hall
item tree "apple tree"
  in hall, scenery
item apple "red apple"
  in hall
item guard
  in hall, person
  gender m
)");
  EXPECT_EQ(play("examine the apple"), "? Which apple: the apple tree or the red apple?");
  EXPECT_EQ(play("take apple"), "You take the red apple.");
  EXPECT_EQ(play("give it to him"), "The guard does not want the red apple.");
}

TEST(Parser, ReadsEachCommandAgainstTheStateAsItThenIs) {
  Playing play(english_house);
  EXPECT_EQ(play("take iron key, then unlock chest and open it; take apple"),
            "You take the iron key. You unlock the chest. You open the chest.\n\nIn the chest is an apple. "
            "You take the apple.");
  EXPECT_EQ(play("drop apple. xyzzy. wait"), "You drop the apple. ! I do not know the word \"xyzzy\".");
  EXPECT_EQ(play("wait. g"), "Time passes. Time passes.");
}

TEST(Parser, ExpandsListsAndAll) {
  Playing play(english_house);
  EXPECT_EQ(play("take lamp, oil and brass key"),
            "You take the lamp. You take the lamp oil. You take the brass key.");
  EXPECT_EQ(play("drop them"), "You drop the lamp. You drop the lamp oil. You drop the brass key.");
  EXPECT_EQ(play("take all but key"), "You take the lamp. You take the lamp oil.");
  EXPECT_EQ(play("put all on table"), "You put the lamp on the table. You put the lamp oil on the table.");
  EXPECT_EQ(play("drop all"), "! There is nothing to do that with.");
  EXPECT_EQ(play("take all keys"), "You take the iron key. You take the brass key.");
  EXPECT_EQ(play("take everything from table"), "You take the lamp. You take the lamp oil.");
}

TEST(Parser, OpensWithAKeyOnlyIfItTurns) {
  Playing play(english_house);
  play("take all");
  EXPECT_EQ(play("open chest with brass key"), "The brass key does not fit the chest.");
  EXPECT_THAT(play("open chest with iron key"), StartsWith("You unlock the chest. You open the chest."));
  EXPECT_EQ(play("close chest with iron key"), "You close the chest. You lock the chest.");
}

TEST(Parser, ReadsTheStorysVerbs) {
  Playing play(english_house);
  EXPECT_EQ(play("rig lamp with hat"), "The knot holds.");
  EXPECT_EQ(play("load lamp"), "Nothing happens.");
  EXPECT_EQ(play("load gem"), "! You see no such thing here.");
  EXPECT_EQ(play("load Monday"), "<load Monday>");
  play("e");
  EXPECT_EQ(play("ask sailor about the gale"), "It took the mast.");
  EXPECT_EQ(play("ask about storm"), "It took the mast.");
  EXPECT_EQ(play("ask him about pickled turnips and wait"), "He shrugs. Time passes.");
}

TEST(Parser, KeepsTheNameOfASaveAsTyped) {
  Playing play(english_house);
  EXPECT_EQ(play("SAVE ../My Game, v1.2.json"), "<save ../My Game, v1.2.json>");
  EXPECT_EQ(play("save as Zwölf"), "<save Zwölf>");
  EXPECT_EQ(play("save /tmp/a"), "<save /tmp/a>");
  EXPECT_EQ(play("save ./a"), "<save ./a>");
  EXPECT_EQ(play("save. wait"), "<save> Time passes.");
  EXPECT_EQ(play("save as ./a"), "<save ./a>");
  EXPECT_EQ(play("save and quit"), "<save> <quit>");
  EXPECT_EQ(play("restore"), "<load>");
}

TEST(Parser, WalksToKnownPlaces) {
  Playing play(english_house);
  EXPECT_EQ(play("go to study"), "! You know of no way there.");
  EXPECT_EQ(play("enter door"), "The oak door is closed.");
  play("open door. n. u. d. s. close door. e");
  play.moves = 0;
  play("go to the attic");
  EXPECT_EQ(play.place(), "attic");
  EXPECT_EQ(play.moves, 4);
  EXPECT_EQ(play("go to attic"), "! You are already there.");
  play("go back");
  EXPECT_EQ(play.place(), "yard");
  play("e");
  EXPECT_EQ(play("take gem"), "! The gem is not within reach.");
  EXPECT_THAT(play("go to gem and take it"), HasSubstr("You take the gem."));
  play("go to hall");
  EXPECT_EQ(play.place(), "hall");
}

TEST(Parser, StopsWalkingAtTheUnexpected) {
  Playing play(R"(story "Slip"
  start a
var icy = false
room a
  east <-> b
room b
  east
    if icy and 1d6 = 1
      | You slip.
    else
      -> c
room c
  west -> b
  on enter
    set icy = true
)");
  play("e. e. w. w");
  play.game.fix_dice(std::vector{1});
  EXPECT_THAT(play("go to c. wait"), ::testing::EndsWith("You slip."));
  EXPECT_EQ(play.place(), "b");
}

TEST(Parser, ReadsNumbersPagesAndAnswersInOrder) {
  Playing play(riddle_book);
  EXPECT_EQ(play("3"), "! Type a number from 1 to 2, or \"help\".");
  EXPECT_EQ(play("take lamp"), "! Type a number from 1 to 2, or \"help\".");
  EXPECT_EQ(play("1. again. 2"), "You wait. You wait. What wades?");
  EXPECT_EQ(play("1"), "Long legs.");
  EXPECT_EQ(play("barn owl, or north"), "No.");
  EXPECT_EQ(play("7"), "No.");
  EXPECT_EQ(play("look"), "<look>");
  EXPECT_THAT(play("J"), HasSubstr("It wades."));
  EXPECT_EQ(play("A heron!"), "Garden");
  EXPECT_THAT(play("1"), StartsWith("! The story is over."));
  EXPECT_EQ(play("undo"), "<undo>");
}

TEST(Parser, TakesAnyCharactersInNames) {
  Playing play(awkward_names);
  for (const auto& [typed, shown] :
       std::vector<std::pair<std::string, std::string>>{{"mr. smith", "Mr. Smith"},
                                                        {"salt and pepper", "salt and pepper"},
                                                        {"jack o lantern", "jack-o'-lantern"},
                                                        {"keeper’s log", "keeper's log"},
                                                        {"keepers log", "keeper's log"},
                                                        {"vitamin a", "vitamin A"},
                                                        {"КЛЮЧ", "ключ"},
                                                        {"🔑", "🔑"},
                                                        {"pot", "pot"},
                                                        {"coin", "coin"},
                                                        {"3.5 inch disk", "3.5 inch disk"},
                                                        {"#m", "???"}}) {
    EXPECT_EQ(play("read " + typed), "There is nothing to read on the " + shown + ".");
  }
  EXPECT_EQ(play("get ship in a bottle. put ship in a bottle in pot"),
            "You take the ship in a bottle. You put the ship in a bottle in the pot.");
}

TEST(Parser, SpeaksGerman) {
  Playing play(german_cellar);
  EXPECT_EQ(play("NIMM den russigen SCHLUESSEL"), "Du nimmst den rußigen Schlüssel.");
  EXPECT_EQ(play("öffne Truhe mit Schlüssel"),
            "Du schließt die Schatztruhe auf. Du öffnest die Schatztruhe.\n\nIn der Schatztruhe siehst du "
            "eine Lampe.");
  EXPECT_EQ(play("leg schlussel"), "Du legst den rußigen Schlüssel ab.");
  EXPECT_EQ(play("nimm lampe aus der truhe und schalte sie ein"),
            "Du nimmst die Lampe. Du zündest die Lampe an.");
  EXPECT_EQ(play("stiefel nehmen"), "Du nimmst die alten Stiefel.");
  EXPECT_EQ(play("zieh an"), "? Zieh was an?");
  EXPECT_EQ(play("die Stiefel"), "Du ziehst die alten Stiefel an.");
  EXPECT_EQ(play("werfe die lampe in die truhe"), "Nichts geschieht.");
  EXPECT_EQ(play("nimm alles"),
            "Du nimmst den rußigen Schlüssel. Mehr kannst du nicht tragen. Leg erst etwas ab.");
  EXPECT_EQ(play("speichere"), "<save>");
  EXPECT_EQ(play("SpeichereAls Mein Spiel"), "<save Mein Spiel>");
  EXPECT_EQ(play("lade Mein Spiel"), "<load Mein Spiel>");
  EXPECT_EQ(play("inventar. hilfe"), "<inventory> <help>");
  for (const char* line :
       {"gehe nord", "gehe süd", "gehe sued", "geh nach Westen", "n", "s", "w", "hoch", "north"})
    EXPECT_EQ(play(line), "In diese Richtung geht es nicht.") << line;
  EXPECT_THAT(play("o"), StartsWith("Küche"));
  EXPECT_EQ(play("gib dem kleinen jungen die lampe"), "Der kleine Junge will die Lampe nicht.");
  EXPECT_THAT(play("geh in die Stube, dann runter"), HasSubstr("Keller"));
}

TEST(Parser, SpeaksPolish) {
  Playing play(polish_hut);
  EXPECT_EQ(play("wez zielona miksture"), "Bierzesz zieloną miksturę.");
  EXPECT_EQ(play("otwórz skrzynię"), "Skrzynia jest zamknięta na klucz.");
  EXPECT_THAT(play("podnieś klucz i otwórz skrzynię żelaznym kluczem"), HasSubstr("Skrzynia jest pusta."));
  EXPECT_EQ(play("daj miksturę"), "? Daj miksturę komu?");
  EXPECT_EQ(play("kowalowi"), "Kowal nie chce zielonej mikstury.");
  EXPECT_EQ(play("włóż klucz do garnka"), "Żelazny klucz trafia do środka (garnek).");
  EXPECT_EQ(play("i"), "<inventory>");
  play("idź na północ, pd, idź do starej kuchni");
  EXPECT_EQ(play.place(), "sień");
}

}  // namespace
}  // namespace faden::testing
