#include "check/agreement.hpp"

// Small stories that go the way of large ones. Random stories seldom have what these do.
namespace faden::check {
namespace {

// With timing relaxed, and made exact.
Comparison compare(const std::string& source, const Question& question = {}) {
  SCOPED_TRACE(source);
  const auto world = compile("case.faden", source);
  EXPECT_TRUE(world) << format_error(world.error().front());
  if (!world) return {};
  Referee referee(*world, question);
  referee.compare({.exhausts = false,
                   .makes_timing_exact = false,
                   .tells_all_states_of_a_book = false,
                   .tries_deviations = false},
                  5);
  return referee.compare({.exhausts = false}, 5).value();
}

TEST(LargeStory, FallsIntoNoTrap) {
  const std::string hall = R"(story "Trap"
  start hall
var left = false
var right = false
verb shout "shout"
ending out win
ending dead lose
room hall
)";
  const std::string cave = R"(  north -> out
  down -> cave
map cave
  row "@x.>"
  tile "@" entry
  tile "x"
    | A puddle.
)";
  const std::array traps{// What is gained can be lost again.
                         hall + R"(  on shout
    set left = true
    set right = true
  north
    if left and right
      -> out
  down
    set left = false
    -> pit
room pit
  on shout
    set left = not left
    set right = not left
)",
                         // A turn bars the way across the map.
                         hall + cave + R"(  tile ">" -> out
  on shout if player at "@"
    set left = true
every turn if left and player at "x"
  -> dead
)",
                         // A turn on the way undoes what was done at the other end.
                         hall + cave + R"(  tile ">"
    if not left
      -> out
  on shout if player at "@"
    set left = false
every turn if player at "x"
  set left = true
)"};
  for (const std::string& source : traps) EXPECT_TRUE(compare(source).has_dead_end);
}

// Each story has one way to lose the key, or the use of it, that the lower bound must not overlook.
TEST(LargeStory, NoNeededThingIsTakenToBeAtHand) {
  const std::string hall = R"(story "Key"
  start hall
  carry 2
verb shout "shout"
ending out win
item key "key"
  in hall
item stone "stone"
  in hall
room yard "Yard"
  west <-> hall
room gate "Gate"
  west <-> yard
  on shout if has key -> out
room hall "Hall"
)";
  const std::array traps{// It can be left beyond a way that closes.
                         R"(  north
    if not visited attic
      -> attic
room attic "Attic"
  south -> hall
  north <-> loft
room loft "Loft"
)",
                         // It can be dropped in the dark.
                         R"(  down <-> cellar
room cellar "Cellar"
  dark
)",
                         // A chest is locked with it inside.
                         R"(  on shout
    set chest is not open
    set chest is locked
item chest "chest"
  in hall, fixed, container, openable, open
)",
                         // A lid stays shut once it has been shut.
                         R"(  on shout
    set jar is not open
item jar "jar"
  in hall, fixed, container, openable, open
  on open
    | It is stuck.
)",
                         // A bag goes away with it.
                         R"(  on shout if bag in hall
    move bag to nowhere
item bag "bag"
  in hall, container
)",
                         // Two things that cannot be put down fill the hands.
                         R"(item gum "gum"
  in hall
on drop, put if noun1 != key and has gum
  | It sticks.
)",
                         // It can be dropped where it cannot be taken.
                         R"(  down <-> well
room well "Well"
  on take
    | The water is too deep.
)",
                         // It is lost as soon as the player holds both things.
                         R"(whenever has key and has stone
  move key to nowhere
)",
                         // The door falls shut in the dark.
                         R"(  down <-> crypt through hatch
item hatch "hatch"
  openable
room crypt "Crypt"
  dark
  on drop
    | Not here.
  on shout
    set hatch is not open
)",
                         // Once the wind is up, nobody gets it out of the shed.
                         R"(  north -> shed
  on shout
    set is_windy = true
var is_windy = false
room shed "Shed"
  south
    if is_windy
      move key to here
    -> hall
)",
                         // A lamp that begins empty has not burnt out.
                         R"(  on shout
    move key to nowhere
var oil: 0..20 = 0
item lamp "lamp"
  in hall, light
  on light if oil = 0
    set oil = 20
every turn if lamp is lit
  set oil -= 1
  if oil = 0
    set lamp is not lit
)"};
  for (const char* trap : traps) {
    const Comparison found = compare(hall + trap);
    EXPECT_TRUE(found.has_dead_end && found.knows_dead_ends) << trap;
  }
  EXPECT_FALSE(compare(hall).has_dead_end);
}

// Each has a second way to win that only seems to work, so closing the first is fatal.
TEST(LargeStory, NoSeemingWayToWinIsTakenForReal) {
  const std::string start = R"(story "Mirage"
  start hall
  carry 2
var is_closed = false
verb shout "shout"
verb slam "slam"
ending out win
on slam
  set is_closed = true
room yard
room hall
  east <-> yard
  north
    if not is_closed
      -> out
)";
  const std::array mirages{// It needs more than the hands hold.
                           R"(  on shout if has bell and has book and has candle -> out
item bell
  in hall
item book
  in hall
item candle
  in hall
)",
                           // It needs the player in two rooms at once.
                           R"(  on shout
    set echoes = true
var echoes = false
whenever echoes and player in yard
  -> out
whenever echoes
  set echoes = false
)",
                           // It needs a count that has stopped for good.
                           R"(  on shout if time = 3 -> out
var time: 0..3 = 0
every turn if not is_closed
  set time += 1
)"};
  for (const char* mirage : mirages) {
    const Comparison found = compare(start + mirage);
    EXPECT_TRUE(found.has_dead_end && found.knows_dead_ends) << mirage;
  }
}

// What the cone of influence leaves out may still fill the player's hands.
TEST(LargeStory, AUselessThingCanBeInTheWay) {
  const std::string hall = R"(story "Burr"
  start hall
  carry 1
var sticky = false
verb shout "shout"
ending out win
item key "key"
  in hall
room yard "Yard"
  west <-> hall
  on shout if has key -> out
room hall "Hall"
)";
  const std::array traps{R"(  on shout
    set sticky = true
item burr "burr"
  in hall
  on drop if sticky
    | It clings.
)",
                         R"(item burr "burr"
  in hall, wearable
  on remove, drop if burr is worn
    | It clings.
)"};
  for (const char* trap : traps) EXPECT_TRUE(compare(hall + trap).has_dead_end) << trap;
}

TEST(LargeStory, ABlowMustWinWhateverIsInHand) {
  const auto story = [](const std::string& unarmed) {
    return R"(story "Duel"
  start hall
var wounds: 0..3 = 0
ending out win
ending dead lose
item club "club"
  in hall
room hall "Hall"
  north -> duel
room pit "Pit"
passage duel
  choice "Strike"
    if 1d6 < 4
      -> dead
    if has club
      set wounds += 2
    else
      )" + unarmed +
           R"(
    if wounds = 3
      -> out
)";
  };
  const Comparison fair = compare(story("set wounds += 1"));
  EXPECT_TRUE(fair.knows_dead_ends && !fair.has_dead_end);
  EXPECT_TRUE(compare(story("-> pit")).has_dead_end);
}

// Each can be lost by timing alone, so real turns must not prove it.
TEST(LargeStory, RealTurnsAreCounted) {
  const std::string stairs = R"(story "Cellar"
  start hall
var oil: 0..3 = 3
verb fill "fill _"
verb shout "shout"
ending out win
item lamp "lamp"
  carried, light, lit
  on fill if player in hall
    set oil = 3
  on light if oil = 0 or not player in hall
    | Not here, or not without oil.
  on drop, put
    | Never.
every turn if lamp is lit
  set oil -= 1
  if oil = 0
    set lamp is not lit
item key "key"
  in hall
room hall "Hall"
  on shout if has key -> out
  down <-> stairs
room stairs "Stairs"
  dark
)";
  const std::string chest = "item chest \"chest\"\n  in stairs, fixed, container, openable, open\n";
  for (const std::string& more : {std::string(), chest}) {
    const Comparison near = compare(stairs + more);
    EXPECT_TRUE(near.knows_dead_ends && !near.has_dead_end && !near.is_relaxed);
  }
  const std::array<std::string, 3> traps{
      // The lamp does not last so far.
      "  down <-> vault\nroom vault \"Vault\"\n  dark\n",
      // It lasts to open the chest or to take the key, and the chest falls shut in between.
      "  on go up\n    set chest is not open\n    continue\n" + chest,
      // The porter's round may end where the player cannot go.
      R"(room lodge "Lodge"
item porter "porter"
  in stairs, person
  on talk if key in porter
    move key to player
  on give key to self
    move key to porter
every turn
  if porter in hall
    walk porter to lodge
  elif porter in stairs
    walk porter to hall
)"};
  for (const std::string& trap : traps) EXPECT_TRUE(compare(stairs + trap).has_dead_end) << trap;
}

TEST(LargeStory, ABagHoldsOnlyWhatWasThereToPutIn) {
  const std::string voyage = R"(story "Voyage"
  start quay
verb shout "shout"
ending out win
item bag "bag"
  in quay, container
item trunk "trunk"
  in quay, fixed, container
item key "key"
  in isle
room quay "Quay"
  east -> isle
room isle "Isle"
  on shout if has key -> out
item chute "chute"
  in isle, fixed, container
)";
  const Comparison plain = compare(voyage);
  EXPECT_TRUE(plain.knows_dead_ends && !plain.has_dead_end);
  EXPECT_TRUE(compare(voyage + "  on put bag in self\n    move bag to trunk\n").has_dead_end);
  EXPECT_TRUE(compare(voyage + "  on put key in self\n    move key to bag\n").has_dead_end);
}

TEST(LargeStory, AMonsterOnAMapIsWaitedFor) {
  const auto story = [](const std::string& row) {
    return R"(story "Lair"
  start hall
ending out win
room hall "Hall"
  down -> lair
map lair
  row ")" + row +
           R"("
  tile "@" entry
  tile "m" holds beast
item beast "beast"
  person
every turn if player in lair
  step beast toward player
  if beast in here
    -> out
)";
  };
  const Comparison open = compare(story("@...m"));
  EXPECT_TRUE(open.knows_dead_ends && !open.has_dead_end && !open.is_relaxed);
  EXPECT_FALSE(compare(story("@.#.m")).can_be_won);
}

TEST(LargeStory, APatrolFindsWhatLiesOnItsRound) {
  const auto story = [](const std::string& stops) {
    return R"(story "Round"
  start hall
ending out win
room hall
  east <-> shop
  west <-> attic
  north
    if count(loot with player) = count(loot)
      -> out
room shop
  east <-> cellar
room cellar
room attic
room street
  east <-> square
room square
kind loot
item ring like loot
  in hall
item coin like loot
  carried
item till
  in cellar, fixed, container
item guard
  in street, person
  patrols )" +
           stops + R"(
every turn if coin with guard and not has coin
  move coin to nowhere
)";
  };
  const Comparison outside = compare(story("street, square"));
  EXPECT_TRUE(outside.knows_dead_ends && outside.can_be_won && !outside.has_dead_end);
  const Comparison inside = compare(story("street, cellar"));
  EXPECT_TRUE(inside.knows_dead_ends && inside.has_dead_end);
}

TEST(LargeStory, NoMoveIsBlamedIfTheStartIsLost) {
  EXPECT_TRUE(compare(R"(story "Endless"
  start room0
  carry 2
var count: 0..2 = 0
var flag = false
var mood: calm, angry = calm
var next: place = room0
verb rub "rub _"
verb shout "shout"
verb ask "ask _ about *"
topic rumour "rumour"
room room0
  if mood = calm
    | Something.
  north
    if thing0 is lit
      -> room1
  outside -> room1
room room1
  east
    if not has thing0
      -> room2
  south -> room0
room room2
  inside
    if has thing0
      -> won
item thing0 "thing0"
  in room0
  on drop if flag
    move thing0 to player
    continue
item door "door"
  openable
routine chore
  once
    set count += 1
ending won
ending lost lose
ending retired
on wait
    call aside
    set door is not open
passage aside
  choice "Done" if not has thing0
    return
  choice "Stay"
    set flag = true
)")
                  .has_dead_end);
}

TEST(LargeStory, ALidMayBeLockedWhileItIsOpen) {
  EXPECT_TRUE(compare(R"(story "Chest"
  start hall
verb shout "shout"
ending out win
room hall
  on shout
    set chest is locked
  north
    if chest is open and chest is locked
      -> out
item chest
  in hall, fixed, container, openable
)")
                  .is_answered);
}

TEST(LargeStory, AThingLeftOverTheWaterIsLostOnlyIfNoWayLeadsBack) {
  const auto with_crossing = [](const std::string& is_open, const std::string& rest) {
    return compare(fmt::format(R"(story "Isle"
  start shore
verb shout "shout"
ending out win
item key "key"
  in shore
room gate "Gate"
  north <-> shore
  on shout if has key -> out
room shore "Shore"
  east
    if {0}
      -> isle
room isle "Isle"
  west
    if {0}
      -> shore
{1})",
                               is_open, rest));
  };
  const std::string boat = "item boat\n  in shore, fixed, vehicle\n";
  const std::string lever = "var bridged = false\non wait\n  set bridged = not bridged\n";
  const std::string tide = "var tide: 0..3 = 0\nevery turn\n  set tide = (tide + 1) % 4\n";
  for (const Comparison& found : {with_crossing("player in boat", boat), with_crossing("bridged", lever),
                                  with_crossing("tide < 2", tide)})
    EXPECT_TRUE(found.is_answered && !found.has_dead_end);
  const std::string sinks = "  on exit if visited isle and player in shore\n    move boat to nowhere\n";
  const std::string jams =
      "var bridged = false\non wait if not visited isle\n  set bridged = not bridged\n"
      "on shout if player in shore\n  set bridged = false\n";
  for (const Comparison& found :
       {with_crossing("player in boat", boat + sinks), with_crossing("bridged", jams)})
    EXPECT_TRUE(found.knows_dead_ends && found.has_dead_end);
}

TEST(LargeStory, MeetsAClaimThatHoldsOnlyAtAnEnding) {
  EXPECT_TRUE(compare(R"(story "Full marks"
  start hall
var score: 0..15 = 0
room hall
  north
    set score += 10
    -> out
  east <-> yard
room yard
  south <-> shed
room shed
item coin
  in shed
  after take
    once
      set score += 5
ending out win
possible score = 15
)")
                  .is_answered);
}

TEST(LargeStory, AGapTooNarrowForABagIsNoDeadEnd) {
  const Comparison found = compare(R"(story "Gap"
  start hall
verb shout "shout"
ending out win
item key "key"
  in hall
item bag "bag"
  in hall, container
room hall "Hall"
  south <-> yard
  north
    if not has bag
      -> niche
room yard "Yard"
room niche "Niche"
  south -> hall
  north <-> recess
room recess "Recess"
  on shout if has key -> out
)");
  EXPECT_TRUE(found.knows_dead_ends);
  EXPECT_FALSE(found.has_dead_end);
}

TEST(LargeStory, TheStateBeforeTheOpeningIsNoneOfPlay) {
  compare(R"(story "Opening"
  start gate
var armed = false
var rung = false
passage gate
  set armed = true
  if 1d6 = 1
    -> out
  choice "Ring"
    set rung = true
    if not armed
      | Never.
    -> hall
room hall
  on wait
    set armed = false
  north -> out
ending out win
)");
}

TEST(LargeStory, ADetourMeetsADieThatTheWinDoesNotRoll) {
  compare(R"(story "Detour"
  start hall
var armed = false
room hall
  on wait
    set armed = true
  north
    if armed
      -> spin
    -> out
passage spin
  if 1d6 = 1
    -> spin
  -> out
ending out win
)",
          {.forced_face = 6});
}

TEST(LargeStory, FollowsManyTurnsThatJump) {
  std::string source =
      "story \"Jumps\"\n  start hall\nvar whim: 0..8 = 0\nending out win\n"
      "room hall\n  north -> out\n  on wait\n    set whim = 1d8\n";
  for (int room = 1; room <= 8; ++room)
    source += fmt::format("room r{0}\n  south -> hall\nevery turn if whim = {0}\n  set whim = 0\n  -> r{0}\n",
                          room);
  EXPECT_TRUE(compare(source).knows_dead_ends);
}

const std::string lamp_story = R"(story "Cellar"
  start hall
  carry 3
var oil: 0..12 = 0
room hall
  down <-> stairs
  north -> out through gate
room stairs
  dark
  down <-> vault
room vault
  dark
item gate
  locked with key
item key
  in vault
verb fill "fill _"
every turn if lamp is lit
  set oil -= 1
  if oil = 0
    set lamp is not lit
ending out win
item lamp
  in hall, light
  on fill if player in hall
    set oil = 12
  on light if oil = 0
    | It is dry.
  on put
    | It would spill.
)";
const std::string keep_the_lamp = "  on drop if not player in hall\n    | You would never find it again.\n";

TEST(LargeStory, ProvesALampThatCanBeFilledAgain) {
  const Comparison comparison = compare(lamp_story + keep_the_lamp);
  EXPECT_TRUE(comparison.is_answered);
  EXPECT_FALSE(comparison.has_dead_end);
}

TEST(LargeStory, FindsALampThatIsLostInTheDark) {
  const Comparison comparison = compare(lamp_story);
  EXPECT_TRUE(comparison.knows_dead_ends);
  EXPECT_TRUE(comparison.has_dead_end);
}

TEST(LargeStory, AStoryThatCanNeverEndIsADeadEnd) {
  EXPECT_TRUE(compare(R"(story "Case"
  start hall
room hall
  north
    if false
      -> out
ending out
)")
                  .knows_dead_ends);
}

TEST(LargeStory, AChoiceThatLoopsIsNotDoomed) {
  compare(R"(story "Case"
  start fork
passage fork
  choice "Round" -> round
  choice "Out" -> out
passage round
  -> round
ending out win
allow dead_ends
)");
}

TEST(LargeStory, NoPlayFollowsAnOpeningThatLoops) {
  compare(R"(story "Case"
  start hall
room hall
  on enter
    -> hall
  north -> out
item coin
  carried
ending out win
)");
}

TEST(LargeStory, AMoveAfterTheFatalOneIsNotBlamed) {
  EXPECT_TRUE(compare(R"(story "Case"
  start hall
room hall
  north -> yard
room yard
  east -> gate
room gate
  inside
    if has key
      -> out
item key
  in hall
ending out win
)")
                  .knows_dead_ends);
}

}  // namespace
}  // namespace faden::check
