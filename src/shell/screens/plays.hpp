#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/files.hpp"
#include "games/ambush.hpp"
#include "games/race.hpp"
#include "games/skirmish.hpp"
#include "shell/screens/line_editor.hpp"
#include "shell/session.hpp"
#include "shell/view.hpp"
#include "words/phrase.hpp"

// What the shell holds for each kind of game, beside the game itself.
namespace faden::shell {

struct Story {
  std::string name;  // by which `Services::open_story` finds it again
  std::shared_ptr<const World> world;
  std::shared_ptr<const Files> files{};  // for its pictures and sounds
  SessionOptions session{};
};

struct SavedGame {
  std::string name;
  std::string bytes;
};

// The parts of a command that have been picked so far.
struct Draft {
  std::optional<Noun> noun{};  // the first
  std::optional<VerbId> verb{};
  std::string word{};      // the verb, where the story's verbs are whole lines
  bool more = false;       // the less likely next parts are wanted
  std::string numbered{};  // the line with "…" for its number, once only that is lacking
  std::string digits{};
};

// An entry or button of the story screen, and what picking it does.
struct Offer {
  struct WalkTo {
    grid::Point tile;
  };
  enum class Deed : std::uint8_t { open_prompt, usual_buttons, ask_to_restart };

  Entry entry;
  std::variant<std::string, MetaCommand, Draft, WalkTo, Deed> effect;
};

struct StoryPlay {
  Story story;
  Session session;
  // The session's listener adds to the first, and showing a reply moves those to the second.
  std::shared_ptr<std::vector<int>> heard = std::make_shared<std::vector<int>>();
  std::vector<int> sounds{};
  Snapshot snapshot{};

  std::vector<Text> scrollback{};
  std::size_t page_start = 0;  // of the passage that is shown
  std::size_t fresh = 0;
  int revision = 0;

  std::vector<Offer> offers{};  // the choices, then the buttons
  int choices = 0;
  std::optional<int> focus{};
  int number = 0;              // the digits typed so far, where more may follow
  bool prompt_opened = false;  // in a passage, which otherwise takes single keys
  LineEditor editor{};

  // It is slow to make, and most gamebooks never need it.
  mutable std::optional<Phraser> made_phraser{};
  std::string phrase(const Action& action) const {
    if (!made_phraser) made_phraser.emplace(session.world());
    return made_phraser->phrase(session.state(), action);
  }
};

struct RacePlay {
  games::Race race;
  std::uint64_t seed = 0;
  grid::Point fields;                              // the room that it was dealt for
  std::array<int, games::max_runners + 1> wins{};  // the mouse's first
  std::vector<grid::Point> best_way{};             // once it is over
};

struct AmbushPlay {
  games::Ambush ambush;
  games::Stepped last{};
};

struct SkirmishPlay {
  games::Skirmish skirmish;
  int people = 1;  // they lead the first sides
  int viewer = 0;  // the side whose outlook is shown
  games::Role chosen = games::Role::scout;
  int aim = 0;   // counts through the chosen unit's targets
  int wait = 0;  // ticks until the computer's next order
  bool curtain_due = false;
};

}  // namespace faden::shell
