#pragma once

#include <memory>
#include <optional>
#include <string>

#include "shell/shell.hpp"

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
  void command(Meta meta);
  // A save that is refused changes nothing, and leaves a notice.
  void load(std::string_view bytes, std::string_view name);
  std::string save() const;

  shell::View view() const;
  // Why the story could not be kept the last time, or empty.
  const std::string& storage_error() const { return storage_error_; }

 private:
  void begin();
  void resume_story();
  void keep_story();

  Setup setup_;
  std::shared_ptr<SaveStore> saves_;
  shell::Shell shell_;
  std::string kept_;  // the story as last played, even where the browser stores nothing
  int kept_revision_ = 0;
  std::string storage_error_;
};

}  // namespace faden::web
