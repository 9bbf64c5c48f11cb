#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "shell/shell.hpp"
#include "web/autosave.hpp"

namespace faden::web {

// The shell as a page has it: one story or game with no menu behind it, and a story that saves itself.
class Player {
 public:
  struct Setup {
    std::shared_ptr<const World> world;  // null for a game
    shell::Screen first_menu = shell::Screen::race_players;
    std::uint64_t seed = 0;
    std::string locale;
  };

  explicit Player(Setup setup);

  void send(const shell::Input& input);
  void undo();
  // Asks first, unless the story has ended.
  void restart();
  // Without what the search has found, this only asks for it, unless it is known.
  void give_hint(std::optional<Hint> found);
  bool awaits_hint() const { return shell_.story && shell_.story->session.awaits_hint(); }
  // Another tab has stored something.
  void notice_storage();
  // A save that is refused changes nothing, and leaves a notice.
  void load(std::string_view bytes, std::string_view name);
  std::string save() const;
  // These two are for a story.
  const std::string& transcript() const { return shell_.story->session.transcript(); }
  const Game& game() const { return shell_.story->session.game(); }

  shell::View view() const { return shell::view_of(shell_); }
  // What keys have put into the shell's prompt, which belongs in the page's own field.
  std::string take_typed() { return std::exchange(typed_, {}); }
  // Why the story could not be kept the last time, or empty.
  const std::string& storage_error() const { return storage_error_; }

 private:
  void open_first_menu();
  void resume_story();
  void keep_story();
  void report_storing(const std::string& name_before, const Result<Done>& stored);

  Setup setup_;
  std::shared_ptr<BrowserSaves> saves_;
  std::optional<Autosave> autosave_;
  shell::Shell shell_;
  int kept_revision_ = 0;
  int kept_depth_ = 0;
  std::optional<Hint> found_hint_;
  std::string typed_;
  std::string storage_error_;
};

}  // namespace faden::web
