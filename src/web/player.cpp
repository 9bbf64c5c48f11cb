#include "web/player.hpp"

#include "web/browser_saves.hpp"

namespace faden::web {
namespace {

constexpr const char* autosave = "autosave";
constexpr const char* refused_autosave = "autosave-old";

}  // namespace

Player::Player(Setup setup) : setup_(std::move(setup)) {
  shell::Services services{.locale = setup_.world ? setup_.world->language : setup_.locale};
  shell_ = shell::make_shell(std::move(services), setup_.seed);
  if (setup_.world) {
    saves_ = std::make_shared<BrowserSaves>(setup_.world->id);
    if (const auto stored = saves_->read(autosave); stored && *stored) kept_ = **stored;
  }
  begin();
}

void Player::begin() {
  if (setup_.world) {
    resume_story();
    return;
  }
  shell_.trail = {setup_.first_menu};
  shell_.selected = 0;
}

void Player::resume_story() {
  const shell::Story story{setup_.world->id, setup_.world, nullptr, {.seed = setup_.seed, .saves = saves_}};
  const auto saved = kept_.empty() ? std::nullopt : std::optional<shell::SavedGame>({autosave, kept_});
  if (const auto begun = shell::start_in_story(shell_, story, saved); !begun) {
    // The next move replaces it, and another edition of the page may still read it.
    if (const auto moved = saves_->write(refused_autosave, kept_); !moved)
      storage_error_ = moved.error().message;
    kept_.clear();
    resume_story();
    shell_.notice = begun.error().message;
  }
  kept_revision_ = shell_.story->revision;
}

void Player::keep_story() {
  if (!shell_.story || std::exchange(kept_revision_, shell_.story->revision) == shell_.story->revision)
    return;
  kept_ = save();
  const auto written = saves_->write(autosave, kept_);
  storage_error_ = written ? "" : written.error().message;
}

void Player::send(const shell::Input& input) {
  shell::update(shell_, input);
  // A page has nothing to quit to.
  if (shell_.screen() == shell::Screen::finished) begin();
  keep_story();
}

void Player::command(Meta meta) {
  if (!shell_.story) return;
  shell_.notice.clear();
  shell::show_reply(shell_, shell_.story->session.command({meta}));
  keep_story();
}

void Player::load(std::string_view bytes, std::string_view name) {
  if (!shell_.story) return;
  const auto reply = shell_.story->session.load(bytes, name);
  shell_.notice = reply ? "" : reply.error().message;
  if (reply) shell::show_reply(shell_, *reply);
  keep_story();
}

std::string Player::save() const { return shell_.story ? shell_.story->session.save() : ""; }

shell::View Player::view() const {
  shell::View view = shell::view_of(shell_);
  if (shell_.screen() == setup_.first_menu) view.entries.pop_back();  // "Back"
  if (shell_.screen() != shell::Screen::story) return view;
  // The page's own menu has these, or has no use for them.
  const auto is_command = [&](const shell::Entry& entry, Meta meta) {
    const auto* command = std::get_if<MetaCommand>(&shell_.story->offers[entry.id].effect);
    return command != nullptr && command->meta == meta;
  };
  std::erase_if(view.entries, [&](const shell::Entry& entry) { return is_command(entry, Meta::quit); });
  std::erase_if(view.buttons, [&](const shell::Entry& entry) { return is_command(entry, Meta::undo); });
  return view;
}

}  // namespace faden::web
