#include "words/playing.hpp"

#include <array>
#include <cstdlib>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "compile/compile.hpp"

namespace faden::testing {

World compiled(const std::string& source) {
  auto world = compile("test.faden", source);
  if (world) return *std::move(world);
  for (const Error& error : world.error()) ADD_FAILURE() << format_error(error);
  std::abort();
}

Playing::Playing(const std::string& source)
    : world(compiled(source)), game(world, 1), parser(world), narrator(world) {
  const Events events = game.start();
  opening = plain_text(narrator.narrate(game.state(), events));
}

std::string Playing::operator()(std::string_view line) {
  const Overloaded carry_out{
      [&](const Action& action) {
        EXPECT_TRUE(is_offered(world, game.state(), action)) << line;
        ++moves;
        const Events events = game.step(action);
        return plain_text(narrator.narrate(game.state(), events));
      },
      [](const MetaCommand& command) {
        if (command.meta == Meta::answer) return "= " + command.argument;
        const std::array<std::string, 14> names{"look",       "inventory", "map",   "help",      "hint",
                                                "statistics", "save",      "load",  "undo",      "restart",
                                                "quit",       "verbose",   "brief", "transcript"};
        return "<" + names[number(command.meta)] + (command.argument.empty() ? "" : " ") + command.argument +
               ">";
      },
      [](const Question& question) { return "? " + question.text; },
      [](const Refusal& refusal) { return "! " + refusal.text; },
  };
  std::vector<std::string> replies;
  parser.begin(line);
  while (const auto command = parser.next(game.state())) replies.push_back(std::visit(carry_out, *command));
  return join(replies, " ");
}

const std::string english_house = R"(story "House"
  start hall
verb ask "ask _ about *"
verb tie "tie _ to _", "rig _2 with _1"
verb load "load _"
verb shout "shout", "shout *"
verb go "sail _"
topic storm "great storm"
  words gale
topic keys "iron key"
room hall "Hall"
  north <-> study through door
  east <-> yard
room study "Old Study"
  up <-> attic
room attic "Attic"
  dark
room yard "Yard"
  east -> maze
map maze "Maze"
  sight 6
  row "#######"
  row "#@....#"
  row "#<..g.#"
  row "#######"
  tile "@" entry
  tile "<" -> yard
  tile "g" holds gem
item door "oak door"
  openable
item gem "gem"
item iron "iron key"
  in hall
item brass "brass key"
  in hall
item chest "chest"
  in hall
  fixed, container, locked with iron, lockable
item apple "apple"
  in chest
item table "table"
  in hall
  scenery, surface
item lamp "lamp"
  in table
  light
item oil "lamp oil"
  in table
item hat "hat"
  worn
item sailor "sailor"
  in yard
  person
  on ask about storm
    | It took the mast.
  on ask
    | He shrugs.
item pipe "pipe"
  in sailor
on tie hat to lamp
  | The knot holds.
)";

const std::string german_cellar = R"(story "Keller"
  language de
  start stube
  carry 3
verb werfen "wirf _ in _"
room stube "Stube"
  down <-> keller
  east <-> küche
room keller "Keller"
room küche "Küche"
item schlüssel "rußiger Schlüssel"
  in stube
  gender m
item brett "langes Brett"
  in stube
  gender n
item stiefel "alte Stiefel"
  in stube
  gender plural
  wearable
item truhe "Schatztruhe"
  in stube
  gender f
  fixed, container, locked with schlüssel
item lampe "Lampe"
  in truhe
  gender f
  light
item junge "kleiner Junge"
  in küche
  gender m
  person
)";

const std::string polish_hut = R"(story "Chata"
  language pl
  start izba
room izba "Izba"
  north <-> sień
room sień "Stara kuchnia"
item napój "zielona mikstura"
  in izba
  gender f
  forms acc "zieloną miksturę", gen "zielonej mikstury"
item klucz "żelazny klucz"
  in izba
item skrzynia "skrzynia"
  in izba
  fixed, container, locked with klucz
item garnek "garnek"
  in izba
  container
item kowal "kowal"
  in izba
  person
)";

const std::string riddle_book = R"(story "Riddle"
  start 1
  status "Misses: {misses}"
var misses: 0..9 = 0
passage 1
  | It is *very* cold
  | and **quite** late.
  |
  | Nobody comes.
  choice "Wait"
    | You wait.
  choice "Go on" -> gate
passage gate
  | What wades?
  choice "Ponder"
    | Long legs.
  answer "heron", "22" -> garden
  answer "1" if misses > 5 -> garden
  answer else
    set misses += 1
    | No.
page notes "Notes" key j
  | It wades.
ending garden win "Garden"
)";

const std::string awkward_names = R"(story "Names"
  start hall
verb grab "take _"
verb say "say *", "say * to _"
topic coin "coin"
room hall
page north_page "Compass" key n
  | North is up.
page wait "Waiting"
  | Hm.
item a "Mr. Smith"
  in hall
item b "salt and pepper"
  in hall
item c "jack-o'-lantern"
  in hall
item d "keeper's log"
  in hall
item e "vitamin A"
  in hall
item f "ключ"
  in hall
item g "🔑"
  in hall
item coin2 "coin"
  in hall
item coin "coin"
  in hall
item h "pot"
  in hall
  container
item i "poet"
  in hall
item j "3.5 inch disk"
  in hall
item k "ship in a bottle"
  in hall
item l "all"
  in hall
item m "???"
  in hall
)";

}  // namespace faden::testing
