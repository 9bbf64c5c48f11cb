#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shell/hint.hpp"
#include "shell/playthrough.hpp"
#include "shell/save_store.hpp"
#include "shell/snapshot.hpp"
#include "words/narrator.hpp"
#include "words/parser.hpp"

namespace faden {

// A front end need keep no more of a line than one byte past this.
inline constexpr std::size_t max_line_bytes = std::size_t{4} * max_line_characters;

struct SessionOptions {
  std::uint64_t seed = 0;
  std::optional<int> forced_face{};
  std::shared_ptr<SaveStore> saves{};  // if null, saves last as long as the session
  HintFunction hint{};
  bool author_tools = false;                      // @goto, @set, @give, @state and @why
  std::function<void(const Events&)> listener{};  // hears all that is put into words
  std::string preface{};                          // told before the story's first words
  // Is told each line before it is read, with the depth of the game's history.
  std::function<void(std::string_view line, int depth)> recorder{};
};

struct Reply {
  Prose text{};
  std::vector<std::string> drawing{};  // the rows of `map`, to follow the text in a fixed-width font
  bool understood = true;
  bool shows_state = false;  // the state changed or was looked at, so choices and map are worth showing again
  bool silent = false;       // the line was `@roll`, which has no answer
  bool quit = false;
};

// One story in play: a line goes in, and prose comes out. It does no I/O.
class Session {
 public:
  explicit Session(std::shared_ptr<const World> world, SessionOptions options = {});

  // Call this first, or else a `load` that succeeds. Later it begins the story again.
  Reply start(std::span<const int> faces = {});

  // Any bytes, without the line end. A choice is its number, and a page its key or name.
  Reply input(std::string_view bytes);

  Snapshot snapshot() const { return snapshot_of(*world_, state(), awaiting_); }
  const World& world() const { return *world_; }
  const State& state() const { return play_.game().state(); }
  const Game& game() const { return play_.game(); }
  // What the command of that name shows.
  const std::string& transcript() const { return transcript_; }
  // The last line or command asked for a hint, which was pending.
  bool awaits_hint() const { return awaits_hint_; }

  // For a menu: does what the command's word does, whatever the story's pages are called and whatever
  // question is open.
  Reply command(const MetaCommand& command);

  std::string save() const;
  // Changes nothing unless it succeeds. The error calls the save by `name`, in the story's language.
  Result<Reply> load(std::string_view bytes, std::string_view name);

  // Goes on in an edited story, as if by way of a save. The history for `undo` starts afresh.
  Result<Reply> reload(std::shared_ptr<const World> world);

 private:
  void read_line(std::string_view line, Reply& reply);
  static bool is_directive(std::string_view line);
  void read_directive(std::string_view line, Reply& reply);
  Result<Done> use_author_tool(std::string_view tool, std::string_view argument, Reply& reply);
  void answer(std::string_view line, Reply& reply);
  void act(const Action& action, std::string_view line, Reply& reply);
  void move(const Action& action, std::string_view typed, Reply& reply);
  void carry_out(const MetaCommand& command, Reply& reply);
  void open_page_or(Message title, Prose built_in, Reply& reply);
  void show_map(Reply& reply) const;
  void undo(Reply& reply);
  void keep_for_transcript(std::optional<std::string_view> line, const Reply& reply);

  void ask_for_name(Awaiting which, Reply& reply);
  void save_as(std::string_view typed, Reply& reply);
  void give_transcript(std::string_view typed, Reply& reply);
  void load_from(std::string_view typed, Reply& reply);
  void go_on_from(LoadedSave save, Reply& reply);

  void give_hint(Reply& reply);
  void nudge(const Hint& hint, Reply& reply) const;
  void reveal_move(const Hint& hint, Reply& reply) const;

  void tell(const Events& events, Reply& reply) const;
  void say(Reply& reply, Message message, Arguments arguments = {}) const;
  static void refuse(Reply& reply, std::string text);
  void forget_questions();

  std::shared_ptr<const World> world_;
  SessionOptions options_;
  Playthrough play_;
  Parser parser_;
  Narrator narrator_;

  Awaiting awaiting_ = Awaiting::command;
  Action asking_;               // the choice that waits for its text
  std::optional<Hint> nudged_;  // the hint whose nudge was given in this state
  int offered_undo_ = 0;        // the steps that a "yes" would take back
  Events last_move_;            // for `@why`
  bool is_brief_ = false;
  bool awaits_hint_ = false;
  std::string transcript_;
  bool has_shown_transcript_ = false;  // in this reply, which must then not become part of it
};

}  // namespace faden
