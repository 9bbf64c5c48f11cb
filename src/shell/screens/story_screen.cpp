#include <algorithm>
#include <utility>

#include "base/overloaded.hpp"
#include "base/scripts.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "shell/screens/map_route.hpp"
#include "shell/screens/screens.hpp"
#include "shell/screens/story_offers.hpp"

namespace faden::shell {
namespace {

constexpr std::size_t scrollback_paragraphs = 1000;
constexpr std::size_t max_picture_bytes = std::size_t{32} << 20U;

Text text_of(const Paragraph& paragraph) {
  Text text;
  if (paragraph.role == Role::heading) text.kind = Text::Kind::heading;
  if (paragraph.role == Role::scene) text.kind = Text::Kind::aside;
  const Paragraph drawn = with_bars(paragraph);
  for (const Span& span : spans_of(drawn)) {
    text.runs.push_back({printable(span.text), span.style.emphasis, span.style.strong});
  }
  return text;
}

// Begins what is added to the scrollback in one go.
void begin_news(StoryPlay& play) {
  const std::size_t size = play.scrollback.size();
  const std::size_t dropped = size - std::min(size, scrollback_paragraphs);
  play.scrollback.erase(play.scrollback.begin(),
                        play.scrollback.begin() + static_cast<std::ptrdiff_t>(dropped));
  play.page_start -= std::min(play.page_start, dropped);
  play.fresh = play.scrollback.size();
  ++play.revision;
}

void show(Shell& shell, const Reply& reply, std::string_view typed = {}) {
  StoryPlay& play = *shell.story;
  begin_news(play);
  play.sounds = std::exchange(*play.heard, {});
  ++shell.sound_cue;
  const PlaceId before = play.snapshot.place;
  play.snapshot = play.session.snapshot();
  const auto echo = decode_text(typed);
  if (echo && !echo->empty())
    play.scrollback.push_back(plain_text("› " + printable(*echo), Text::Kind::echo));
  // A choice that stays in its passage, such as a blow in a fight, adds to the page.
  const bool begins_anew =
      typed.empty() || std::ranges::count(reply.text, Role::heading, &Paragraph::role) > 0;
  const bool turns_page = before != play.snapshot.place || (reply.shows_state && begins_anew);
  if (turns_page && is_page_like(play)) play.fresh = play.page_start = play.scrollback.size();
  // At an ending, entries take the place of the advice on what to type.
  const Narrator narrator(play.session.world());
  const std::string advice = narrator.message(Message::ending_options);
  for (const Paragraph& paragraph : reply.text) {
    if (paragraph.role != Role::report || paragraph.text != advice)
      play.scrollback.push_back(text_of(paragraph));
  }
  if (!reply.drawing.empty()) {
    play.scrollback.push_back(plain_text(printable(join(reply.drawing, "\n")), Text::Kind::drawing));
  }
  play.prompt_opened = false;
  const std::string commands = narrator.message(Message::help_general);
  if (typed.empty() && takes_single_keys(play) &&
      std::ranges::count(reply.text, commands, &Paragraph::text) > 0) {
    play.prompt_opened = true;  // for those that the help names
    play.scrollback.push_back(plain_text(label(shell, "help_prompt")));
  }
  make_offers(shell, play);
  if (!typed.empty() || before != play.snapshot.place) shell.run_on.spend();
  if (reply.quit && !shell.services.is_page) go(shell, home_screen(shell));
}

bool is_on_map(const StoryPlay& play) {
  return play.snapshot.kind == PlaceKind::map && play.snapshot.awaiting == Awaiting::command;
}

// Whether a walk should stop, so that the player can think again.
bool is_interrupted(const StoryPlay& play, const Snapshot& now, grid::Point expected) {
  const auto is_new_person = [&](ItemId item) {
    return play.session.world().items[item].is(Trait::person) &&
           std::ranges::count(play.snapshot.items, item) == 0;
  };
  return now.place != play.snapshot.place || now.position != expected ||
         now.choices != play.snapshot.choices || std::ranges::any_of(now.items, is_new_person);
}

// `route` begins with the player's tile.
void walk_on_map(Shell& shell, const std::vector<grid::Point>& route) {
  StoryPlay& play = *shell.story;
  if (route.size() < 2) return;
  // What could be seen from the last tile is on the map, and would bury what happens.
  while (play.scrollback.size() > play.fresh && play.scrollback.back().kind == Text::Kind::aside)
    play.scrollback.pop_back();
  Reply walk{.shows_state = true};
  for (std::size_t next = 1; next < route.size(); ++next) {
    const grid::Point step = route[next] - route[next - 1];
    const Direction upright = step.y < 0 ? Direction::north : Direction::south;
    const Direction sideways = step.x < 0 ? Direction::west : Direction::east;
    const Prose told = play.session.input(line_for(play, step.y != 0 ? upright : sideways)).text;
    while (!walk.text.empty() && walk.text.back().role == Role::scene) walk.text.pop_back();
    walk.text.insert(walk.text.end(), told.begin(), told.end());
    if (is_interrupted(play, play.session.snapshot(), route[next])) break;
  }
  show(shell, walk);
  if (!is_on_map(play)) shell.run_on.await_rest();
}

void do_deed(Shell& shell, Offer::Deed deed) {
  if (deed == Offer::Deed::ask_to_restart) go(shell, Screen::really_restart);
  shell.story->prompt_opened = deed == Offer::Deed::open_prompt;
  make_offers(shell, *shell.story);
}

void pick_offer(Shell& shell, int id) {
  StoryPlay& play = *shell.story;
  if (id < 0 || id >= std::ssize(play.offers)) return;
  const Offer offer = play.offers[id];
  const bool keeps_focus = play.focus == id;
  shell.run_on.spend();
  std::visit(Overloaded{
                 [&](const std::string& line) {
                   show(shell, play.session.input(line), id < play.choices ? offer.entry.label : line);
                   // Someone with a joystick goes on from the buttons.
                   if (shell.story && keeps_focus && !play.focus && !play.offers.empty()) play.focus = 0;
                 },
                 [&](const MetaCommand& command) { show(shell, play.session.command(command)); },
                 [&](const Draft& draft) { make_offers(shell, play, draft); },
                 [&](Offer::WalkTo walk) { walk_on_map(shell, route_on_map(play, walk.tile)); },
                 [&](Offer::Deed deed) { do_deed(shell, deed); },
             },
             offer.effect);
}

void move_focus(StoryPlay& play, int step, int count) {
  if (count == 0) return;
  const int from_outside = step > 0 ? 0 : count - 1;
  play.focus = play.focus && *play.focus < count ? wrapped(*play.focus + step, count) : from_outside;
}

// Whoever has been typing commands types on after the end, and the letters of "look" must not move a
// selection.
bool begins_last_words(const StoryPlay& play, const Press& press) {
  const auto is_typed_in = [](const Place& place) {
    return place.kind == PlaceKind::room || place.kind == PlaceKind::map;
  };
  return play.snapshot.outcome && press.button.key == Key::character && press.button.character >= U'A' &&
         std::ranges::any_of(play.session.world().places, is_typed_in);
}

// A digit takes its choice at once, unless it also begins a later choice's number. Then it selects.
bool type_number(Shell& shell, const Press& press) {
  StoryPlay& play = *shell.story;
  const int before = std::exchange(play.number, 0);
  const char32_t digit = plain_digit(press.button.character) - U'0';
  if (digit > 9) return false;
  const int number = before * 10 + static_cast<int>(digit);
  if (number < 1 || number > play.choices) return before > 0;
  if (number * 10 > play.choices) {
    pick_offer(shell, number - 1);
  } else {
    play.number = number;
    play.focus = number - 1;
    if (press.has_hold) shell.run_on.spend();  // A terminal takes a quick "11" for a held key.
  }
  return true;
}

void single_key_input(Shell& shell, const Press& press) {
  if (type_number(shell, press)) return;
  StoryPlay& play = *shell.story;
  const int count = static_cast<int>(play.offers.size());
  std::string key;
  if (press.button.key == Key::character) append_character(key, to_lower(press.button.character));
  const auto keyed = std::ranges::find(play.offers, key, [](const Offer& offer) { return offer.entry.key; });
  if (begins_last_words(play, press)) {
    do_deed(shell, Offer::Deed::open_prompt);
    play.editor.edit(press);
  } else if (!key.empty() && keyed != play.offers.end()) {
    pick_offer(shell, keyed->entry.id);
  } else if (key == "u") {  // A page has no button for it here.
    shell.run_on.spend();
    show(shell, play.session.command({Meta::undo}));
  } else if (is_select(press)) {
    pick_offer(shell, play.focus.value_or(0));
  } else if (const int step = list_step(press)) {
    move_focus(play, step, play.choices > 0 ? play.choices : count);
  } else if (const auto direction = arrow_direction(press.button)) {
    move_focus(play, direction->x, count);
  }
}

void prompt_input(Shell& shell, const Press& press) {
  StoryPlay& play = *shell.story;
  const auto direction = arrow_direction(press.button);
  const bool is_pad = press.button.pad != keyboard;
  const char32_t digit = plain_digit(press.button.character) - U'1';
  if (direction && is_on_map(play) && play.editor.empty() && (!play.focus || direction->y != 0)) {
    walk_on_map(shell, {*play.snapshot.position, *play.snapshot.position + *direction});
  } else if (direction && (is_pad || (play.focus && play.editor.empty()))) {
    move_focus(play, direction->x + direction->y, static_cast<int>(play.offers.size()));
  } else if (press.button.key == Key::enter && play.focus && play.editor.empty()) {
    pick_offer(shell, *play.focus);
  } else if (!is_page_like(play) && play.editor.empty() && play.choices < 10 &&
             digit < static_cast<char32_t>(play.choices)) {
    pick_offer(shell, static_cast<int>(digit));
  } else if (const auto line = play.editor.edit(press)) {
    const bool only_closes_prompt = line->empty() && play.prompt_opened;
    show(shell, only_closes_prompt ? Reply{} : play.session.input(*line), *line);
  } else {
    play.focus.reset();
  }
}

}  // namespace

Result<Done> begin_story(Shell& shell, Story story, const std::optional<SavedGame>& saved) {
  const auto heard = std::make_shared<std::vector<int>>();
  SessionOptions options = story.session;
  options.listener = [heard, next = story.session.listener](const Events& events) {
    for (const Event& event : events) {
      const auto* sounded = std::get_if<event::Sounded>(&event);
      if (sounded != nullptr && std::ranges::count(*heard, sounded->sound) == 0)
        heard->push_back(sounded->sound);
    }
    if (next) next(events);
  };
  Session session(story.world, std::move(options));
  const Result<Reply> opening = saved ? session.load(saved->bytes, saved->name) : session.start();
  if (!opening) return opening.error();
  shell.story = std::make_unique<StoryPlay>(StoryPlay{std::move(story), std::move(session), heard});
  show_reply(shell, *opening);
  return Done{};
}

void show_reply(Shell& shell, const Reply& reply) {
  ++shell.picture_edition;
  shell.story->made_phraser.reset();  // The story may have been edited.
  show(shell, reply);
}

void leave_story(Shell& shell) {
  const std::unique_ptr<StoryPlay> play = std::move(shell.story);
  if (!play->snapshot.outcome) {
    shell.bookmark = {play->story.name, play->session.world().title, play->session.save()};
  } else if (shell.bookmark && shell.bookmark->story == play->story.name) {
    shell.bookmark.reset();
  } else {
    return;
  }
  store(shell, "continue", write_bookmark(shell.bookmark.value_or(Bookmark{})));
}

void story_input(Shell& shell, const Input& input) {
  StoryPlay& play = *shell.story;
  const int count = static_cast<int>(play.offers.size());
  if (const auto* line = std::get_if<Line>(&input)) {
    show(shell, play.session.input(line->text), line->text);
  } else if (const auto* pick = std::get_if<Pick>(&input)) {
    if (!takes_single_keys(play)) play.focus.reset();
    pick_offer(shell, pick->id);
  } else if (const auto* hover = std::get_if<Hover>(&input)) {
    if (takes_single_keys(play) && hover->id >= 0 && hover->id < count) play.focus = hover->id;
  } else if (const auto* touch = std::get_if<Touch>(&input); touch && is_on_map(play)) {
    walk_on_map(shell, route_on_map(play, *play.snapshot.position + touch->field - map_board(play)->focus));
  } else if (is_press(input, Key::tab) || is_press(input, Key::back_tab)) {
    move_focus(play, is_press(input, Key::tab) ? 1 : -1, count);
  } else if (const auto* press = std::get_if<Press>(&input)) {
    (takes_single_keys(play) ? single_key_input : prompt_input)(shell, *press);
  }
}

Result<std::string> picture_bytes(const Shell& shell, const std::string& path) {
  if (!shell.story || !shell.story->story.files) return Error{"there is no file '" + path + "'"};
  return shell.story->story.files->read(path, max_picture_bytes);
}

}  // namespace faden::shell
