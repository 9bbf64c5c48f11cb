#include "shell/playthrough.hpp"

#include <algorithm>

#include "words/narrator.hpp"

namespace faden {
namespace {

bool tells_itself_once(const Place& place) {
  return place.kind == PlaceKind::passage || place.kind == PlaceKind::page;
}

// Whether what follows this event is no longer the prose of the place that was entered.
bool ends_place_prose(const World& world, const Event& event) {
  if (const auto* ran = std::get_if<event::Ran>(&event)) {
    const SiteKind kind = world.sites[ran->site].kind;
    return kind != SiteKind::routine && kind != SiteKind::jump && kind != SiteKind::gap;
  }
  return std::holds_alternative<event::Resumed>(event);
}

// What the place said when these events last entered it, if they did.
std::optional<Events> prose_of(const World& world, const Events& events, PlaceId place) {
  const auto entry = std::ranges::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
    const auto* ran = std::get_if<event::Ran>(&event);
    return ran != nullptr && ran->site == world.places[place].site;
  });
  if (entry == events.rend()) return std::nullopt;
  const auto ends = [&](const Event& event) { return ends_place_prose(world, event); };
  Events prose(entry.base(), std::find_if(entry.base(), events.end(), ends));
  std::erase_if(prose, [](const Event& event) { return std::holds_alternative<event::Sounded>(event); });
  return prose;
}

bool is_run_of(const World& world, const Event& event, SiteKind kind) {
  const auto* site = std::get_if<event::Ran>(&event);
  return site != nullptr && world.sites[site->site].kind == kind;
}

void drop_cleared_prose(const World& world, Events& events) {
  const auto clears = [&](const Event& event) { return is_run_of(world, event, SiteKind::clear); };
  const auto end = std::ranges::find_if(events.rbegin(), events.rend(), clears).base();
  const auto is_told = [](const Event& event) { return !std::holds_alternative<event::Ran>(event); };
  events.erase(std::remove_if(events.begin(), end, is_told), end);
}

SavedProse to_saved(const World& world, const State& state, const Events& events) {
  SavedProse saved;
  for (const Paragraph& paragraph : Narrator(world).narrate(state, events)) {
    if (paragraph.role == Role::heading) continue;
    saved.emplace_back();
    for (const Span& span : spans_of(paragraph)) saved.back().push_back({std::string(span.text), span.style});
  }
  return saved;
}

std::shared_ptr<const Events> from_saved(const World& world, const State& state, PlaceId id,
                                         const SavedProse& prose) {
  Events events = recite(world, state, world.places[id].title);
  events.insert(events.begin(), event::Heading{id});
  events.emplace_back(event::ParagraphEnded{});
  for (const auto& paragraph : prose) {
    events.insert(events.end(), paragraph.begin(), paragraph.end());
    events.emplace_back(event::ParagraphEnded{});
  }
  return std::make_shared<const Events>(std::move(events));
}

}  // namespace

Events Playthrough::start(std::span<const int> faces) {
  return follow(game_.start(faces), {.is_first = true});
}

Events Playthrough::step(const Action& action, std::string_view typed) {
  const bool in_page = game_.state().values[game_.world().player.page] != no_page;
  Moment moment{moments_.back().passage, moments_.back().page, moves()};
  if (!in_page && action.kind != Action::Kind::page) ++moment.moves;
  Events events = game_.step(action, typed);
  const auto has = [&](SiteKind kind) {
    return std::ranges::any_of(events,
                               [&](const Event& event) { return is_run_of(game_.world(), event, kind); });
  };
  const bool undoes_visit = has(SiteKind::undo_visit);
  if (!undoes_visit && !has(SiteKind::undo)) return follow(std::move(events), std::move(moment));

  Playthrough earlier = *this;
  earlier.game_.undo();
  if (!earlier.rewind(undoes_visit)) return follow(std::move(events), std::move(moment));
  // It is a move like any other, which the player's own `undo` takes back.
  game_.undo();
  State state = earlier.game_.state();
  state.dice = game_.state().dice;
  game_.restore(std::move(state));
  moment.passage = earlier.moments_.back().passage;
  moment.undone_to = earlier.moments_.size();
  moment.arrives = true;
  push(std::move(moment));
  return look();
}

bool Playthrough::rewind(bool whole_visit) {
  const auto to_arrival = [&] {
    for (;;) {
      const std::size_t size = moments_.back().undone_to;
      if (size == 0 && moments_.back().arrives) return true;
      if (!undo()) return false;
      while (size > 0 && moments_.size() > size) undo();
    }
  };
  const PlaceId from = place_of(game_.world(), game_.state());
  bool goes_on = to_arrival();
  while (goes_on) {
    if (moments_.back().is_first || !undo() || !to_arrival()) return false;
    goes_on = whole_visit && place_of(game_.world(), game_.state()) == from;
    if (!goes_on) return true;
  }
  return false;
}

Events Playthrough::follow(Events events, Moment moment) {
  const World& world = game_.world();
  drop_cleared_prose(world, events);
  const Told before = moment.passage;
  const auto keep = [&](PlaceId place, Told& told) {
    if (!tells_itself_once(world.places[place])) {
      told.reset();
    } else if (auto prose = prose_of(world, events, place)) {
      told = std::make_shared<const Events>(*std::move(prose));
    }
  };
  const PlaceId place = place_of(world, game_.state());
  const PlaceId shown = shown_place(world, game_.state());
  keep(place, moment.passage);
  if (shown != place) keep(shown, moment.page);
  moment.arrives = moment.is_first || moment.passage != before;
  const auto resumed = std::ranges::find_if(events, [&](const Event& event) {
    return std::holds_alternative<event::Resumed>(event) &&
           std::get_if<event::Resumed>(&event)->place == place;
  });
  if (resumed != events.end() && moment.passage) {
    const auto at = events.insert(resumed + 1, event::ParagraphEnded{});
    events.insert(at + 1, moment.passage->begin(), moment.passage->end());
  }
  push(std::move(moment));
  return events;
}

void Playthrough::push(Moment moment) {
  moment.begins_line = std::exchange(line_begins_, false);
  moments_.push_back(std::move(moment));
}

void Playthrough::alter(State state) {
  game_.restore(std::move(state));
  push({moments_.back().passage, moments_.back().page, moves()});
}

Save Playthrough::save() const {
  const auto saved = [&](const Told& told) {
    return told ? to_saved(game_.world(), game_.state(), *told) : SavedProse{};
  };
  return {game_.state(), saved(moments_.back().passage), saved(moments_.back().page), moves()};
}

Events Playthrough::restore(LoadedSave save) {
  const World& world = game_.world();
  const PlaceId place = place_of(world, save.state);
  Moment moment{nullptr, from_saved(world, save.state, shown_place(world, save.state), save.page_prose),
                save.moves};
  moment.is_first = true;
  if (tells_itself_once(world.places[place]))
    moment.passage = from_saved(world, save.state, place, save.passage_prose);
  Events arrival;
  if (save.arrival) {
    // On a copy, so that no `undo` leads to the state in between.
    Game scratch = game_;
    scratch.restore(std::move(save.state));
    arrival = scratch.step(Action::of(*save.arrival));
    save.state = scratch.state();
  }
  game_.restore(std::move(save.state));
  arrival = follow(std::move(arrival), std::move(moment));
  return save.arrival ? arrival : look();
}

Events Playthrough::look() {
  const World& world = game_.world();
  const Place& place = world.places[shown_place(world, game_.state())];
  if (!tells_itself_once(place)) return game_.describe(place.look);
  const Told& told = place.kind == PlaceKind::page ? moments_.back().page : moments_.back().passage;
  return told ? *told : Events{};
}

bool Playthrough::undo() {
  if (!game_.undo()) return false;
  moments_.pop_back();
  line_begins_ = true;
  return true;
}

bool Playthrough::undo_line() {
  if (game_.depth() == 0) return false;
  for (bool whole = false; !whole && game_.depth() > 0; undo()) whole = moments_.back().begins_line;
  return true;
}

std::optional<SavedProse> preview_prose(const World& world, const State& state, PlaceId place) {
  if (!tells_itself_once(world.places[place])) return std::nullopt;
  Game scratch(world, 0);
  scratch.restore(state);
  const auto prose = prose_of(world, scratch.step(Action::of(place)), place);
  if (!prose || shown_place(world, scratch.state()) != place) return std::nullopt;
  return to_saved(world, scratch.state(), *prose);
}

}  // namespace faden
