#include "check/ratchet/ratchet.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "check/exhaustive/exhaustive.hpp"
#include "check/random_story.hpp"
#include "check/ratchet/assurance.hpp"
#include "check/ratchet/guided/guided_search.hpp"
#include "check/settings.hpp"
#include "check/verdict.hpp"
#include "compile/compile.hpp"

// The ratchet and the survey against the exhaustive search.
namespace faden::check::ratchet {
namespace {

using ::testing::HasSubstr;

const Limits unlimited;

struct Joint {
  Assurance assurance;
  Evidence evidence;
};

Joint assure_and_survey(const World& world, const Question& question = {}) {
  GuidedSearch search(world, question, Budget(unlimited));
  search.find_way();
  search.find_examples();
  search.survey();
  Joint joint{{}, search.evidence()};
  Budget budget(unlimited);
  joint.assurance =
      assure(world, question, search.starts(), search.relaxation(), joint.evidence.win.value(), budget);
  search.pursue(joint.assurance.leads);
  joint.evidence = search.evidence();
  add_assurance(world, joint.assurance, joint.evidence);
  return joint;
}

Report report_of(const World& world, const Evidence& evidence) {
  return write_report(world, {}, evidence, nullptr, Budget(unlimited));
}

std::string findings_of(const World& world, const Evidence& evidence) {
  const Report report = report_of(world, evidence);
  std::string text;
  for (const Finding& finding : report.findings)
    text += fmt::format("{}: {}\n", finding.line, finding.message);
  return text;
}

void expect_no_more_than(const World& world, const Evidence& oracle, const Joint& joint) {
  const auto& [assurance, evidence] = joint;
  EXPECT_TRUE(!assurance.can_always_win || oracle.fatal_moves.empty());
  for (const auto& [fatal, path] : evidence.fatal_moves) EXPECT_TRUE(oracle.fatal_moves.contains(fatal));
  EXPECT_TRUE(!assurance.has_no_loops || oracle.loops.empty());
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim)
    EXPECT_FALSE(assurance.has_no_witness[claim] && oracle.claim_witnesses[claim]);
  for (const SiteId site : world.sites.ids())
    EXPECT_TRUE(!evidence.reached_sites[site] || oracle.reached_sites[site]) << world.sites[site].pos.line;
  if (is_answered(world, {}, evidence)) {
    EXPECT_EQ(findings_of(world, evidence), findings_of(world, oracle));
  }
}

TEST(Ratchet, ProvesOnlyWhatTheExhaustiveSearchDoes) {
  const std::uint64_t wanted = testing::setting("FADEN_STORIES", 400);
  std::uint64_t compared = 0;
  std::uint64_t sound = 0;
  std::uint64_t assured = 0;
  std::uint64_t complete = 0;
  for (std::uint64_t seed = testing::setting("FADEN_FIRST_SEED", 0); compared < wanted && !HasFailure();
       ++seed) {
    const std::string source = testing::random_story(seed);
    SCOPED_TRACE(fmt::format("seed {}\n{}", seed, source));
    const World world = *compile("random.faden", source);
    const Question question{.forced_face = seed % 4 == 0 ? std::optional(2) : std::nullopt};
    const Evidence oracle = search_exhaustively(world, question, Budget(unlimited), 5000);
    if (!oracle.knows_all_dead_ends || !oracle.win) continue;
    const Joint joint = assure_and_survey(world, question);
    expect_no_more_than(world, oracle, joint);
    ++compared;
    sound += oracle.fatal_moves.empty() ? 1 : 0;
    assured += joint.assurance.can_always_win ? 1 : 0;
    complete += is_answered(world, question, joint.evidence) ? 1 : 0;
  }
  EXPECT_GT(assured * 2, sound);
  EXPECT_GT(complete * 5, sound);
  fmt::print(
      "compared {} stories that can be won: {} have no dead end, {} were assured of that, {} completely\n",
      compared, sound, assured, complete);
}

// Each has a dead end that a ratchet would miss if it left out one of its conditions. Random stories seldom
// do.
TEST(Ratchet, FallsIntoNoTrap) {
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
  for (const std::string& source : traps) {
    SCOPED_TRACE(source);
    const auto world = compile("trap.faden", source);
    ASSERT_TRUE(world) << format_error(world.error().front());
    EXPECT_FALSE(search_exhaustively(*world, {}, Budget(unlimited)).fatal_moves.empty());
    EXPECT_FALSE(assure_and_survey(*world).assurance.can_always_win);
  }
}

TEST(Survey, ReachesNothingThatPlayDoesNot) {
  // The opening can win, and the state before it is none of play.
  const World opening = *compile("opening.faden", R"(story "Opening"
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
  expect_no_more_than(opening, search_exhaustively(opening, {}, Budget(unlimited)),
                      assure_and_survey(opening));

  // A detour meets a die that the win does not roll.
  const World detour = *compile("detour.faden", R"(story "Detour"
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
)");
  const Question sixes{.forced_face = 6};
  expect_no_more_than(detour, search_exhaustively(detour, sixes, Budget(unlimited)),
                      assure_and_survey(detour, sixes));
}

TEST(Ratchet, FollowsManyTurnsThatJump) {
  std::string source =
      "story \"Jumps\"\n  start hall\nvar whim: 0..40 = 0\nending out win\n"
      "room hall\n  north -> out\n  on wait\n    set whim = 1d40\n";
  for (int room = 1; room <= 40; ++room)
    source += fmt::format("room r{0}\n  south -> hall\nevery turn if whim = {0}\n  set whim = 0\n  -> r{0}\n",
                          room);
  EXPECT_TRUE(assure_and_survey(*compile("jumps.faden", source)).assurance.can_always_win);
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
item bag
  in hall, container
item spoon
  in hall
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

TEST(Ratchet, ProvesALampThatCanBeFilledAgain) {
  const World world = *compile("cellar.faden", lamp_story + keep_the_lamp);
  Limits second_first;
  second_first.in_parallel = [](const Limits::Task& first, const Limits::Task& second) {
    second();
    first();
  };
  for (const Limits& limits : {unlimited, second_first}) {
    const Report report = report_of(world, prove_by_ratchet(world, {}, Budget(limits)));
    EXPECT_TRUE(report.complete) << why_undecided(report);
    EXPECT_EQ(report.dead_ends, false);
    EXPECT_TRUE(report.findings.empty());
  }
}

TEST(Ratchet, SuitsOnlyLargeStoriesWithMaps) {
  std::string items;
  for (int item = 0; item < 50; ++item) items += fmt::format("item thing{}\n  in hall\n", item);
  const std::string map = "map field\n  row \"@" + std::string(199, '.') + "\"\n  tile \"@\" entry\n";
  const auto suits = [](const std::string& more) {
    return suits_ratchet(*compile("cellar.faden", lamp_story + more), {});
  };
  EXPECT_TRUE(suits(items + map));
  EXPECT_FALSE(suits(items));
  EXPECT_FALSE(suits(map));
}

TEST(Ratchet, LeadsToALampThatIsLostInTheDark) {
  const World world = *compile("cellar.faden", lamp_story);
  const auto [assurance, evidence] = assure_and_survey(world);
  EXPECT_FALSE(assurance.can_always_win);
  EXPECT_THAT(findings_of(world, evidence),
              HasSubstr("after \"drop lamp\" in stairs, the story can no longer be won"));
  EXPECT_FALSE(evidence.knows_all_dead_ends);
}

TEST(Ratchet, NamesTheLinesThatItCannotDecide) {
  const std::string never =
      "  on examine if player in vault and gate is open and oil = 12 and lamp is lit\n    | Odd.\n";
  const World world = *compile("cellar.faden", lamp_story + keep_the_lamp + never);
  const Evidence evidence = assure_and_survey(world).evidence;
  const Report report = report_of(world, evidence);
  EXPECT_FALSE(report.complete);
  EXPECT_EQ(report.dead_ends, false);
  EXPECT_THAT(report.undecided, ::testing::Contains(::testing::Field(&OpenQuestion::line, 37)));
}

}  // namespace
}  // namespace faden::check::ratchet
