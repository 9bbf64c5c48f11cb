#include "shell/session.hpp"

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "shell/author_tools.hpp"
#include "shell/map_view.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

// What `map` draws of a larger one fits a terminal of 80 columns.
constexpr int drawn_map_width = 75;
constexpr int drawn_map_height = 41;

Message closing_message(Outcome outcome) {
  if (outcome == Outcome::end) return Message::ending_end;
  return outcome == Outcome::win ? Message::ending_win : Message::ending_lose;
}

void extend(Prose& prose, Prose more) {
  if (prose.empty()) prose.swap(more);
  prose.insert(prose.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

bool is_one_of(std::string_view line, std::string_view words) {
  for (const std::string_view word : split_words(words)) {
    if (fold_word(word) == fold_word(line)) return true;
  }
  return false;
}

void fill_in(const World& world, const FreeText& typed, Events& events) {
  for (Event& event : events) {
    const auto* said = std::get_if<event::Said>(&event);
    const int noun = said == nullptr ? 0 : world.code.texts[said->text].typed_noun;
    if (noun != 0) event = event::Printed{typed.nouns[noun - 1], said->style};
  }
}

// Leaves a title and a scene of each place that the player had been to before.
void drop_known_descriptions(const World& world, const State& before, Events& events) {
  Events kept;
  std::optional<PlaceId> known;
  bool is_description = false;
  for (Event& event : events) {
    if (const auto* heading = std::get_if<event::Heading>(&event)) {
      const Place& place = world.places[heading->place];
      const bool is_known = is_walkable(place.kind) && before.values[place.visited] != 0 &&
                            heading->place != place_of(world, before);
      known = is_known ? std::optional(heading->place) : std::nullopt;
    }
    if (std::holds_alternative<event::Scene>(event)) known.reset();
    is_description = is_description && known;
    const bool is_dropped = is_description && !std::holds_alternative<event::Reported>(event);
    if (known && std::holds_alternative<event::ParagraphEnded>(event)) is_description = true;
    if (!is_dropped) kept.push_back(std::move(event));
  }
  events = std::move(kept);
}

}  // namespace

Session::Session(std::shared_ptr<const World> world, SessionOptions options)
    : world_(std::move(world)),
      options_(std::move(options)),
      play_(*world_, options_.seed, options_.forced_face),
      parser_(*world_),
      narrator_(*world_) {
  if (!options_.saves) options_.saves = std::make_shared<MemorySaves>();
}

Reply Session::start(std::span<const int> faces) {
  Reply reply;
  forget_questions();
  play_.begin_line();
  last_move_ = play_.start(faces);
  parser_.hear(last_move_);
  if (!options_.preface.empty()) reply.text.push_back({Role::report, options_.preface});
  tell(last_move_, reply);
  if (transcript_.empty()) keep_for_transcript({}, reply);
  return reply;
}

Reply Session::input(std::string_view bytes) {
  if (options_.recorder) options_.recorder(bytes, game().depth());
  Reply reply;
  awaits_hint_ = false;
  play_.begin_line();
  const auto text = decode_text(bytes.substr(0, max_line_bytes));
  if (bytes.size() > max_line_bytes || (text && count_characters(*text) > max_line_characters)) {
    refuse(reply, narrator_.message(Message::line_too_long, {{"limit", max_line_characters}}));
  } else if (!text) {
    refuse(reply, narrator_.message(Message::line_not_utf8));
  } else if (const std::string_view line = trim(*text); is_directive(line)) {
    read_directive(line, reply);
  } else if (awaiting_ != Awaiting::command) {
    answer(line, reply);
    keep_for_transcript(line, reply);
  } else {
    read_line(line, reply);
    keep_for_transcript(line, reply);
  }
  return reply;
}

Reply Session::command(const MetaCommand& command) {
  if (options_.recorder && command.meta == Meta::restart) options_.recorder("@start", game().depth());
  Reply reply;
  awaiting_ = Awaiting::command;
  awaits_hint_ = false;
  play_.begin_line();
  carry_out(command, reply);
  if (command.meta == Meta::hint || reply.shows_state) keep_for_transcript({}, reply);
  return reply;
}

void Session::read_line(std::string_view line, Reply& reply) {
  if (offered_undo_ > 0 && is_one_of(line, narrator_.message(Message::yes_words))) {
    undo(reply);
    return;
  }
  if (offered_undo_ > 0 && is_one_of(line, narrator_.message(Message::no_words))) {
    offered_undo_ = 0;
    say(reply, Message::cancelled);
    return;
  }
  parser_.begin(line);
  bool has_moved_on_map = false;
  while (const auto command = parser_.next(state())) {
    // What can be seen from each tile on the way would bury what happens there.
    const bool is_move = std::holds_alternative<Action>(*command);
    while (is_move && has_moved_on_map && !reply.text.empty() && reply.text.back().role == Role::scene)
      reply.text.pop_back();
    std::visit(Overloaded{[&](const Action& action) { act(action, line, reply); },
                          [&](const MetaCommand& meta) { carry_out(meta, reply); },
                          [&](const Question& question) { refuse(reply, question.text); },
                          [&](const Refusal& refusal) { refuse(reply, refusal.text); }},
               *command);
    has_moved_on_map = is_move && world_->places[shown_place(*world_, state())].kind == PlaceKind::map;
    const bool just_ended = is_move && outcome_of(*world_, state());
    if (just_ended || reply.quit || awaiting_ != Awaiting::command) break;
  }
}

void Session::answer(std::string_view line, Reply& reply) {
  const Awaiting question = std::exchange(awaiting_, Awaiting::command);
  if (question == Awaiting::text) {
    move(asking_, line, reply);
  } else if (line.empty()) {
    say(reply, Message::cancelled);
  } else {
    carry_out({question == Awaiting::save_name ? Meta::save : Meta::load, std::string(line)}, reply);
  }
}

void Session::act(const Action& action, std::string_view line, Reply& reply) {
  if (action.kind == Action::Kind::choice && world_->choices[ChoiceId{action.index}].asks) {
    awaiting_ = Awaiting::text;
    asking_ = action;
    say(reply, Message::ask_text, {{"limit", max_typed_characters}});
  } else {
    const std::string& number = parser_.free_text().number;
    move(action, number.empty() ? line : std::string_view(number), reply);
  }
}

void Session::move(const Action& action, std::string_view typed, Reply& reply) {
  nudged_.reset();
  offered_undo_ = 0;
  const auto before = is_brief_ ? std::optional(state()) : std::nullopt;
  last_move_ = play_.step(action, typed);
  parser_.hear(last_move_);
  fill_in(*world_, parser_.free_text(), last_move_);
  if (before) drop_known_descriptions(*world_, *before, last_move_);
  tell(last_move_, reply);
}

void Session::carry_out(const MetaCommand& command, Reply& reply) {
  switch (command.meta) {
    case Meta::look: tell(play_.look(), reply); break;
    case Meta::inventory: extend(reply.text, narrator_.inventory(state())); break;
    case Meta::map: show_map(reply); break;
    case Meta::help:
      open_page_or(Message::help_title, narrator_.help(), reply);
      if (options_.author_tools) reply.text.push_back({Role::report, std::string(author::overview)});
      break;
    case Meta::statistics:
      open_page_or(Message::statistics_title, narrator_.statistics(state(), play_.moves()), reply);
      break;
    case Meta::hint: give_hint(reply); break;
    case Meta::save: save_as(command.argument, reply); break;
    case Meta::load: load_from(command.argument, reply); break;
    case Meta::undo: undo(reply); break;
    case Meta::restart:
      reply.shows_state = true;
      extend(reply.text, start().text);
      break;
    case Meta::quit:
      reply.quit = true;
      say(reply, Message::goodbye);
      break;
    case Meta::verbose:
    case Meta::brief:
      is_brief_ = command.meta == Meta::brief;
      say(reply, is_brief_ ? Message::brief_on : Message::verbose_on);
      break;
    case Meta::transcript: give_transcript(command.argument, reply); break;
    case Meta::answer:
      if (!command.argument.empty()) reply.text.push_back({Role::report, command.argument});
      break;
  }
}

void Session::keep_for_transcript(std::optional<std::string_view> line, const Reply& reply) {
  constexpr std::size_t most_bytes = 200'000;
  if (line) transcript_.append("\n> ").append(printable(*line)).append("\n");
  if (std::exchange(has_shown_transcript_, false)) return;
  for (const Paragraph& paragraph : reply.text) transcript_.append(paragraph.text).append("\n");
  if (transcript_.size() > 2 * most_bytes)
    transcript_.erase(0, transcript_.find('\n', transcript_.size() - most_bytes));
}

// A story's own page stands in for the built-in one of the same title.
void Session::open_page_or(Message title, Prose built_in, Reply& reply) {
  const std::string wanted = fold_word(narrator_.message(title));
  for (const PlaceId page : world_->pages) {
    const Place& place = world_->places[page];
    const bool fits = fold_word(place.name) == wanted || fold_word(place.plain_title) == wanted;
    if (fits && is_offered(*world_, state(), Action::of(page))) {
      move(Action::of(page), {}, reply);
      return;
    }
  }
  extend(reply.text, std::move(built_in));
}

void Session::show_map(Reply& reply) const {
  if (const auto view = map_view(*world_, state(), drawn_map_width, drawn_map_height)) {
    const Place& place = world_->places[*place_at(*world_, here_of(*world_, state()))];
    reply.text.push_back({Role::heading, narrator_.line(state(), place.title)});
    say(reply, Message::map_legend);
    reply.drawing = draw_map(*view);
    return;
  }
  std::vector<std::string> titles;
  for (const Place& place : world_->places) {
    if (is_walkable(place.kind) && state().values[place.visited] != 0)
      titles.push_back(narrator_.line(state(), place.title));
  }
  say(reply, titles.empty() ? Message::map_none : Message::map_places, {{"list", join(titles, ", ")}});
}

void Session::undo(Reply& reply) {
  if (game().depth() == 0) {
    say(reply, Message::undo_nothing);
    return;
  }
  if (offered_undo_ == 0) play_.undo_line();
  for (int step = 0; step < offered_undo_; ++step) play_.undo();
  nudged_.reset();
  offered_undo_ = 0;
  last_move_.clear();
  say(reply, Message::undone);
  tell(play_.look(), reply);
}

void Session::tell(const Events& events, Reply& reply) const {
  if (options_.listener) options_.listener(events);
  extend(reply.text, narrator_.narrate(state(), events));
  reply.shows_state = true;
  if (const auto outcome = outcome_of(*world_, state())) {
    say(reply, closing_message(*outcome));
    say(reply, Message::ending_options);
  }
}

void Session::say(Reply& reply, Message message, Arguments arguments) const {
  Paragraph paragraph = narrator_.report(message, arguments);
  if (!paragraph.text.empty()) reply.text.push_back(std::move(paragraph));
}

void Session::refuse(Reply& reply, std::string text) {
  reply.understood = false;
  reply.text.push_back({Role::report, std::move(text)});
}

void Session::forget_questions() {
  parser_.forget();
  awaiting_ = Awaiting::command;
  nudged_.reset();
  offered_undo_ = 0;
}

}  // namespace faden
