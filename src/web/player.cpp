#include "web/player.hpp"

#include <nlohmann/json.hpp>
#include <tuple>

#include "base/hash.hpp"
#include "engine/save.hpp"
#include "shell/namesake_saves.hpp"
#include "shell/screens/screens.hpp"

namespace faden::web {
namespace {

constexpr const char* refused_autosave = "autosave-old";
constexpr const char* abandoned_autosave = "autosave-before";

int moves_in(const std::string& save) {
  const auto fields = nlohmann::json::parse(save, nullptr, false);
  return fields.contains("moves") && fields["moves"].is_number() ? fields["moves"].get<int>() : 0;
}

// Autosaves stay in the common store, where each page notes which one is its own.
std::shared_ptr<SaveStore> named_saves(const std::shared_ptr<const World>& world,
                                       std::shared_ptr<BrowserSaves> common) {
  if (!world->home) return common;
  const auto store_of = [&](const std::string& home) {
    return std::make_shared<BrowserSaves>(world->id + "/" + home);
  };
  const std::string own = std::to_string(stable_hash(*world->home));
  NamesakeSaves::Stores stores{store_of(own), std::move(common)};
  const auto homes = store_of(".homes");
  for (const std::string& home : homes->names()) {
    if (home != own) stores.others.push_back(store_of(home));
  }
  // If storage is refused, the first move says so.
  std::ignore = homes->write(own, "");
  return std::make_shared<NamesakeSaves>(world, std::move(stores));
}

}  // namespace

Player::Player(Setup setup) : setup_(std::move(setup)) {
  shell::Services services{.locale = setup_.world ? setup_.world->language : setup_.locale, .is_page = true};
  shell_ = shell::make_shell(std::move(services), setup_.seed);
  if (setup_.world) {
    resume_story();
  } else {
    open_first_menu();
  }
}

void Player::open_first_menu() {
  shell_.trail = {setup_.first_menu};
  shell_.selected = 0;
}

void Player::resume_story() {
  saves_ = std::make_shared<BrowserSaves>(setup_.world->id);
  const std::string& kept = autosave_.emplace(saves_).stored();
  const auto hint = [this](const Game& /*game*/) { return found_hint_.value_or(Hint{Hint::Kind::pending}); };
  const shell::Story story{setup_.world->id,
                           setup_.world,
                           nullptr,
                           {.seed = setup_.seed, .saves = named_saves(setup_.world, saves_), .hint = hint}};
  const auto saved = kept.empty() ? std::nullopt : std::optional<shell::SavedGame>({autosave_->name(), kept});
  if (const auto begun = shell::start_in_story(shell_, story, saved); !begun) {
    if (const auto read = read_save(*setup_.world, kept);
        !read && read.error().kind == SaveRefusal::Kind::other_story) {
      autosave_->disown();
    } else {
      // The next move replaces it, and another edition of the page may still read it.
      report_storing(autosave_->name(), saves_->write(refused_autosave, kept));
      shell_.notice = begun.error().message;
    }
    if (const auto fresh = shell::start_in_story(shell_, story); !fresh)
      shell_.notice = fresh.error().message;
  }
  kept_revision_ = shell_.story->revision;
}

void Player::keep_story() {
  if (!shell_.story || std::exchange(kept_revision_, shell_.story->revision) == shell_.story->revision)
    return;
  const std::string game = save();
  const std::string name = autosave_->name();
  // `undo` takes back a restart or the loading of an earlier game, but only until the page is reloaded.
  const int depth = shell_.story->session.game().depth();
  const bool abandons =
      std::exchange(kept_depth_, depth) < depth && moves_in(game) < moves_in(autosave_->stored());
  const Result<Done> set_aside = abandons ? saves_->write(abandoned_autosave, autosave_->stored()) : Done{};
  report_storing(name, set_aside ? autosave_->write(game) : set_aside);
}

void Player::report_storing(const std::string& name_before, const Result<Done>& stored) {
  storage_error_ = stored ? "" : stored.error().message;
  if (autosave_->name() != name_before)
    shell_.notice = shell::label(shell_, "other_tab", {autosave_->name()});
}

void Player::notice_storage() {
  if (!autosave_) return;
  const std::string name = autosave_->name();
  const Result<Done> defended = autosave_->defend();
  if (!defended || autosave_->name() != name) report_storing(name, defended);
}

void Player::send(const shell::Input& input) {
  shell::update(shell_, input);
  // A page has nothing to quit to.
  if (shell_.screen() == shell::Screen::finished) open_first_menu();
  if (shell_.story) {
    typed_ += shell_.story->editor.prompt().before;
    shell_.story->editor.set("");
  }
  keep_story();
}

void Player::undo() {
  if (!shell_.story) return;
  shell_.notice.clear();
  shell::show_reply(shell_, shell_.story->session.command({Meta::undo}));
  keep_story();
}

void Player::restart() {
  if (!shell_.story) return;
  shell_.notice.clear();
  if (shell_.story->snapshot.outcome) {
    shell::show_reply(shell_, shell_.story->session.command({Meta::restart}));
  } else {
    shell::go(shell_, shell::Screen::really_restart);
  }
  keep_story();
}

void Player::give_hint(std::optional<Hint> found) {
  if (!shell_.story) return;
  found_hint_ = std::move(found);
  shell::show_reply(shell_, shell_.story->session.command({Meta::hint}));
  found_hint_.reset();
}

void Player::load(std::string_view bytes, std::string_view name) {
  if (!shell_.story) return;
  const auto reply = shell_.story->session.load(bytes, name);
  shell_.notice = reply ? "" : reply.error().message;
  if (reply) shell::show_reply(shell_, *reply);
  keep_story();
}

std::string Player::save() const { return shell_.story ? shell_.story->session.save() : ""; }

}  // namespace faden::web
