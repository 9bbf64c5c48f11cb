#pragma once

#include <memory>
#include <string>

#include "web/browser_saves.hpp"

namespace faden::web {

// The save that a tab keeps its game in. Tabs share their storage, so one that finds another's game in its
// save takes a new name: "autosave-2", and so on.
class Autosave {
 public:
  // A tab that is reloaded has its own name again, and a new one has that of the page's last game.
  explicit Autosave(std::shared_ptr<BrowserSaves> saves);

  const std::string& name() const { return name_; }
  // As last read or written by this tab. Empty if there is none.
  const std::string& stored() const { return stored_; }

  // What was read is another story's, which has the same id. It stays where it is.
  void disown();
  // After a move.
  Result<Done> write(const std::string& game);
  // After another tab has stored something: writes this tab's game anew if that has replaced it.
  Result<Done> defend();

 private:
  bool is_taken() const;
  Result<Done> store(const std::string& game);

  std::shared_ptr<BrowserSaves> saves_;
  // Where the name is noted, in the tab's storage and in the shared one. No save is called so.
  std::string note_;
  std::string name_;
  std::string stored_;
  bool has_played_ = false;
};

}  // namespace faden::web
