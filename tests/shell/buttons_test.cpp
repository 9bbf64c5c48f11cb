// Play with no keyboard.

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "host/disk.hpp"
#include "shell/transcript.hpp"
#include "shell_driver.hpp"
#include "words/phrase.hpp"

namespace faden::shell {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Not;

// Walks through the buttons, and knows a move by what the parser makes of its line.
class Tapper {
 public:
  explicit Tapper(Driver& player) : player_(player), play_(*player.shell.story), parser_(world()) {}

  // Takes the lines of a walkthrough, and types only dice and answers.
  void follow(const std::vector<std::string>& lines) {
    Parser reader(world());
    for (const std::string& line : lines) {
      if (line.starts_with('@') || play_.snapshot.awaiting == Awaiting::text) {
        type(line);
        continue;
      }
      reader.begin(line);
      while (const auto command = reader.next(play_.session.state())) {
        ASSERT_TRUE(carry_out(*command, line)) << "no button for " << line;
        player_.rest();
      }
    }
  }

  // Picks the buttons that make this move, or only notes all that there are.
  bool tap(const std::optional<Action>& wanted, const std::vector<int>& path = {}) {
    for (const Offer& offer : std::vector(play_.offers)) {
      const auto* line = std::get_if<std::string>(&offer.effect);
      const auto* draft = std::get_if<Draft>(&offer.effect);
      if (const auto action = line ? action_of(*line) : std::nullopt) {
        met.insert(*action);
        if (action != wanted) continue;
        for (const int id : path) deeds.push_back("pick " + std::to_string(id));
        deeds.push_back("pick " + std::to_string(offer.entry.id));
        player_.send(Pick{offer.entry.id});
        return true;
      }
      if (draft == nullptr || (wanted && !may_lead_to(*draft, *wanted))) continue;
      std::vector<int> longer = path;
      player_.send(Pick{longer.emplace_back(offer.entry.id)});
      if (tap(wanted, longer)) return true;
      player_.pick({"Back"});
      for (const int id : path) player_.send(Pick{id});
    }
    return false;
  }

  std::set<Action> met;
  std::vector<std::string> deeds;  // that `follow` came to, without its wrong turnings

 private:
  const World& world() const { return play_.session.world(); }

  void type(const std::string& line) {
    player_.send(Line{line});
    deeds.push_back("type " + line);
  }

  std::optional<Action> action_of(const std::string& line) {
    parser_.forget();
    parser_.begin(line);
    const Command command = *parser_.next(play_.session.state());
    const auto* action = std::get_if<Action>(&command);
    return action ? std::optional(*action) : std::nullopt;
  }

  bool may_lead_to(const Draft& draft, const Action& action) const {
    if (action.kind != Action::Kind::verb) return false;
    const VerbId verb{action.index};
    return draft.noun.value_or(action.noun1) == action.noun1 && draft.verb.value_or(verb) == verb &&
           world().verbs[verb].name.starts_with(draft.word);
  }

  bool carry_out(const Command& command, const std::string& line) {
    if (command == Command(MetaCommand{Meta::undo})) {
      show_reply(player_.shell, play_.session.command({Meta::undo}));  // as the page's own button does
      deeds.emplace_back("undo");
    }
    const auto* action = std::get_if<Action>(&command);
    if (action == nullptr) return true;
    if (action->kind == Action::Kind::choice &&
        world().choices[ChoiceId{action->index}].kind != ChoiceKind::listed) {
      type(line);
      return true;
    }
    const auto direction =
        action->kind == Action::Kind::verb ? world().verbs[VerbId{action->index}].direction : std::nullopt;
    if (!play_.snapshot.position || !direction) return tap(*action);
    const std::map<Direction, Key> arrows{{Direction::north, Key::up},
                                          {Direction::south, Key::down},
                                          {Direction::east, Key::right},
                                          {Direction::west, Key::left}};
    play_.focus.reset();
    player_.press(arrows.at(*direction));
    deeds.push_back("walk " + std::string(name_of(*direction)));
    return true;
  }

  Driver& player_;
  StoryPlay& play_;
  Parser parser_;
};

// tests/web/touch.js makes the recorded taps in a browser.
TEST(Buttons, WinEveryBundledStoryByItsWalkthrough) {
  int won = 0;
  for (const auto& file : std::filesystem::directory_iterator("stories")) {
    if (file.path().extension() != ".faden") continue;
    const std::string name = file.path().stem();
    SCOPED_TRACE(name);
    const Transcript transcript =
        *read_transcript(*read_file("stories/" + name + "-win.transcript", max_transcript_bytes));
    std::vector<std::string> lines;
    for (const Exchange& exchange : transcript.exchanges) {
      if (exchange.input) lines.push_back(*exchange.input);
    }
    Story story = *open_test_story(name);
    story.session = {transcript.seed, transcript.forced_face};
    Driver player = in_story(story, {.is_page = true});
    Tapper tapper(player);
    tapper.follow(lines);
    RecordProperty(name, join(tapper.deeds, "\n"));
    EXPECT_EQ(player.shell.story->snapshot.outcome, Outcome::win);
    ++won;
  }
  EXPECT_GE(won, 7);
}

TEST(Buttons, WinAScottAdamsGame) {
  const auto game = read_file("../shared/scott/adv01.dat", max_story_bytes);
  if (!game) GTEST_SKIP() << "the test data in ../shared is absent";
  Story story = story_from(*game, "adv01.dat");
  story.session.forced_face = 96;
  Driver player = in_story(story);
  const std::string solution = *read_file("../shared/scott/adv01.solution", max_story_bytes);
  const std::vector<std::string_view> lines = split(trim(solution), '\n');
  Tapper(player).follow({lines.begin(), lines.end()});
  EXPECT_EQ(player.shell.story->snapshot.outcome, Outcome::win);
}

constexpr std::string_view workshop = R"(story "Workshop"
  start shop
verb ask "ask _ about *"
verb call "call", "call *", "call * with *"
topic rain "rain"
room shop "Shop"
item smith "smith"
  in shop
  person
item chest "chest"
  in shop
  container
  locked with key
item bag "bag"
  carried
  container
  open
item key "key"
  carried
item coin "coin"
  in bag
item gem "gem"
  in chest
)";

TEST(Buttons, MakeEveryMoveThatCanBeTyped) {
  Driver player = in_story(story_from(workshop));
  Tapper tapper(player);
  tapper.tap(std::nullopt);
  const Session& session = player.shell.story->session;
  Phraser phraser(session.world());
  const std::vector<Action> offered = offered_actions(session.world(), session.state());
  EXPECT_GT(offered.size(), 200);
  for (const Action& action : offered) {
    const std::string line = phraser.phrase(session.state(), action);
    EXPECT_TRUE(line.empty() || tapper.met.contains(action)) << line;
  }
}

TEST(Buttons, PutTheLikelyMovesFirstAndNameNoSecret) {
  Driver player = in_story(story_from(workshop));
  EXPECT_THAT(player.labels(), ElementsAre("smith", "chest", "bag", "key", "coin", "More…"));
  EXPECT_EQ(player.view.buttons[1].value, "");
  EXPECT_EQ(player.view.buttons[2].value, "carried");
  player.pick({"smith", "More…", "ask smith about …"});
  EXPECT_THAT(player.labels(), Not(Contains("ask smith about gem")));
  player.pick({"Back", "chest", "unlock chest with …", "unlock chest with key", "chest", "open chest"});
  EXPECT_THAT(player.labels(), Contains("gem"));
}

TEST(Buttons, SpellANumberAndNameNoneThatMatters) {
  Driver player = in_story(story_from(R"(story "Safe"
  start den
verb dial "turn _ to {-5..99}"
room den
item safe
  in den
on dial if number = 71 -> rich
ending rich win
)"));
  player.pick({"safe", "turn safe to …"});
  EXPECT_THAT(player.labels(), ElementsAre("Back", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "-"));
  player.pick({"7", "1"});
  EXPECT_THAT(player.labels(), ElementsAre("Back", "turn safe to 71"));
  player.pick({"turn safe to 71"});
  EXPECT_EQ(player.shell.story->snapshot.outcome, Outcome::win);
}

}  // namespace
}  // namespace faden::shell
