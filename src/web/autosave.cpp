#include "web/autosave.hpp"

#include "web/bridge/browser.hpp"

namespace faden::web {
namespace {

constexpr const char* first_autosave = "autosave";

std::string or_empty(const Result<std::optional<std::string>>& read) {
  return read ? read->value_or("") : "";
}

}  // namespace

Autosave::Autosave(std::shared_ptr<BrowserSaves> saves)
    : saves_(std::move(saves)),
      note_(".autosave" + page_path()),
      name_(or_empty(ask_page("readTab", saves_->key_of(note_)))),
      has_played_(!name_.empty()) {
  if (name_.empty()) name_ = or_empty(saves_->read(note_));
  if (name_.empty()) name_ = first_autosave;
  stored_ = or_empty(saves_->read(name_));
}

void Autosave::disown() {
  stored_.clear();
  has_played_ = false;
}

Result<Done> Autosave::write(const std::string& game) {
  if (auto written = store(game); !written) return written;
  const auto noted = ask_page("write", saves_->key_of(note_), name_);
  return noted ? Result<Done>(Done{}) : noted.error();
}

Result<Done> Autosave::defend() { return has_played_ && is_taken() ? store(stored_) : Done{}; }

bool Autosave::is_taken() const {
  const std::string found = or_empty(saves_->read(name_));
  return !found.empty() && found != stored_;
}

Result<Done> Autosave::store(const std::string& game) {
  std::string name = name_;
  if (is_taken()) {
    for (int count = 2; !or_empty(saves_->read(name)).empty(); ++count)
      name = std::string(first_autosave) + "-" + std::to_string(count);
  }
  const auto written = saves_->write(name, game);
  // The game may have been stored, and only the list of names not.
  if (!written && or_empty(saves_->read(name)) != game) return written.error();
  name_ = name;
  stored_ = game;
  has_played_ = true;
  const auto noted = ask_page("writeTab", saves_->key_of(note_), name_);
  return noted ? written : noted.error();
}

}  // namespace faden::web
