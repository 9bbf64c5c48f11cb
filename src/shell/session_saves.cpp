#include "base/text.hpp"
#include "shell/session.hpp"

namespace faden {
namespace {

std::string word_refusal(const Narrator& narrator, const SaveRefusal& refusal, std::string_view name) {
  switch (refusal.kind) {
    case SaveRefusal::Kind::not_a_save: return narrator.message(Message::load_not_a_save, {{"name", name}});
    case SaveRefusal::Kind::damaged:
      return narrator.message(Message::load_damaged, {{"name", name}, {"part", refusal.detail}});
    case SaveRefusal::Kind::newer:
      return narrator.message(Message::load_newer, {{"name", name}, {"version", refusal.detail}});
    default: return narrator.message(Message::load_other_story, {{"name", name}, {"story", refusal.detail}});
  }
}

std::string noticed_names(const std::vector<SaveNotice>& notices, SaveNotice::Kind kind) {
  std::vector<std::string> names;
  for (const SaveNotice& notice : notices) {
    if (notice.kind == kind) names.push_back(notice.name);
  }
  return join(names, ", ");
}

}  // namespace

std::string Session::save() const { return write_save(*world_, play_.save()); }

Result<Reply> Session::load(std::string_view bytes, std::string_view name) {
  auto save = read_save(*world_, bytes);
  if (!save) return Error{word_refusal(narrator_, save.error(), name)};
  const bool was_edited = save->story_was_edited;
  Reply reply;
  say(reply, Message::loaded, {{"name", name}});
  go_on_from(*std::move(save), reply);
  if (was_edited && options_.hint && !outcome_of(*world_, state()) &&
      options_.hint(game()).kind == Hint::Kind::lost) {
    say(reply, Message::load_lost);
  }
  return reply;
}

Result<Reply> Session::reload(std::shared_ptr<const World> world) {
  auto read = read_save(*world, save(), world_->id);
  if (!read) return Error{word_refusal(narrator_, read.error(), world_->title)};
  *this = Session(std::move(world), options_);
  // The author wants to see the words as they are now written.
  const auto refresh = [&](PlaceId place, SavedProse& prose) {
    if (auto preview = preview_prose(*world_, read->state, place)) prose = *std::move(preview);
  };
  refresh(place_of(*world_, read->state), read->passage_prose);
  refresh(shown_place(*world_, read->state), read->page_prose);
  Reply reply;
  say(reply, Message::reloaded);
  go_on_from(*std::move(read), reply);
  return reply;
}

void Session::go_on_from(LoadedSave save, Reply& reply) {
  const std::string gone = noticed_names(save.notices, SaveNotice::Kind::gone);
  const std::string changed = noticed_names(save.notices, SaveNotice::Kind::changed);
  const std::string unsure = noticed_names(save.notices, SaveNotice::Kind::unsure);
  if (save.may_be_namesakes) say(reply, Message::load_namesake);
  if (!gone.empty()) say(reply, Message::load_gone, {{"list", gone}});
  if (!changed.empty()) say(reply, Message::load_changed, {{"list", changed}});
  if (!unsure.empty()) say(reply, Message::load_unsure, {{"list", unsure}});
  forget_questions();
  last_move_.clear();
  play_.begin_line();
  tell(play_.restore(std::move(save)), reply);
}

void Session::ask_for_name(Awaiting which, Reply& reply) {
  const std::vector<std::string> names = options_.saves->names();
  if (!names.empty()) say(reply, Message::saves_known, {{"list", join(names, ", ")}});
  say(reply, which == Awaiting::save_name ? Message::save_ask : Message::load_ask);
  awaiting_ = which;
}

void Session::save_as(std::string_view typed, Reply& reply) {
  const auto name = save_name(typed);
  if (typed.empty()) {
    ask_for_name(Awaiting::save_name, reply);
  } else if (!name) {
    say(reply, Message::save_bad_name, {{"limit", max_save_name_characters}});
  } else if (const auto written = options_.saves->write(*name, save())) {
    say(reply, Message::saved, {{"name", *name}});
  } else {
    say(reply, Message::save_failed, {{"name", *name}, {"reason", written.error().message}});
  }
}

void Session::give_transcript(std::string_view typed, Reply& reply) {
  const std::string text(trim(transcript_));
  const auto name = save_name(typed);
  if (!typed.empty() && !name) {
    say(reply, Message::save_bad_name, {{"limit", max_save_name_characters}});
    return;
  }
  const auto path =
      name ? options_.saves->write_transcript(*name, text + "\n") : std::optional<std::string>();
  if (!path) {
    say(reply, Message::save_failed, {{"name", *name}, {"reason", path.error().message}});
  } else if (*path) {
    say(reply, Message::saved, {{"name", **path}});
  } else {
    has_shown_transcript_ = true;
    reply.text.push_back({Role::heading, narrator_.message(Message::transcript_title)});
    reply.text.push_back({Role::report, text});
  }
}

void Session::load_from(std::string_view typed, Reply& reply) {
  const auto name = save_name(typed);
  if (typed.empty()) {
    ask_for_name(Awaiting::load_name, reply);
  } else if (!name) {
    say(reply, Message::save_bad_name, {{"limit", max_save_name_characters}});
  } else if (const auto bytes = options_.saves->read(*name); !bytes) {
    say(reply, Message::load_failed, {{"name", *name}, {"reason", bytes.error().message}});
  } else if (!*bytes) {
    say(reply, Message::load_missing, {{"name", *name}});
  } else if (const auto loaded = load(**bytes, *name)) {
    reply.text.insert(reply.text.end(), loaded->text.begin(), loaded->text.end());
    reply.shows_state = true;
  } else {
    reply.text.push_back({Role::report, loaded.error().message});
  }
}

}  // namespace faden
