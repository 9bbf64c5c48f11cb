#include "shell/screens/story_offers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "engine/scope.hpp"
#include "shell/screens/commands.hpp"
#include "shell/screens/labels.hpp"
#include "world/walkable.hpp"

namespace faden::shell {
namespace {

// An `answer` may begin with any character, a digit too.
bool expects_answer(const StoryPlay& play) {
  const World& world = play.session.world();
  return std::ranges::any_of(world.places[play.snapshot.place].choices, [&](ChoiceId choice) {
    return world.choices[choice].kind != ChoiceKind::listed &&
           is_offered(world, play.session.state(), Action::of(choice));
  });
}

void add_offer(StoryPlay& play, const std::string& text, std::string key, decltype(Offer::effect) effect,
               Hue hue = Hue::plain) {
  const auto has_key = [&](const Offer& offer) { return offer.entry.key == key; };
  if (!key.empty() && std::ranges::any_of(play.offers, has_key)) key.clear();
  const int id = static_cast<int>(play.offers.size());
  play.offers.push_back({{id, printable(text), std::move(key), "", hue}, std::move(effect)});
}

// The commands that take no turn. The keys hold where single keys do.
void offer_free_commands(const Shell& shell, StoryPlay& play) {
  const auto add = [&](std::string_view name, const char* key, Meta meta) {
    add_offer(play, label(shell, name), takes_single_keys(play) ? key : "", MetaCommand{meta}, Hue::dim);
  };
  if (!is_page_like(play)) {
    add("look", "", Meta::look);
    add("inventory", "", Meta::inventory);
  }
  if (!shell.services.is_page) add("undo", "u", Meta::undo);
  add("save", "s", Meta::save);
  add("load", "l", Meta::load);
  add("help", "?", Meta::help);
  if (!is_page_like(play) && !shell.services.is_page)
    add_offer(play, label(shell, "restart"), "", Offer::Deed::ask_to_restart, Hue::dim);
}

void offer_next_parts(const Shell& shell, StoryPlay& play, Draft draft) {
  const World& world = play.session.world();
  const State& state = play.session.state();
  // First, as the end of a long list is out of sight.
  add_offer(play, label(shell, "back"), "", Offer::Deed::usual_buttons, Hue::dim);
  const bool is_first_part = !draft.verb && draft.word.empty() && !draft.more;
  if (is_first_part && draft.noun && !in_reach(world, state, *draft.noun)) {
    Location location = where(world, state, *draft.noun);
    for (ItemId holder{}; (holder = holder_at(world, location)) != Noun::none;)
      location = where(world, state, holder);
    if (const Map* map = map_at(world, location))
      add_offer(play, label(shell, "go_there"), "", Offer::WalkTo{map->point_of(location)});
  }
  if (is_first_part && !draft.noun) offer_free_commands(shell, play);
  const NextParts next = next_parts(play, draft);
  for (const NextParts::Part& part : next.parts)
    std::visit([&](const auto& effect) { add_offer(play, part.label, "", effect); }, part.effect);
  draft.more = true;
  if (next.has_more) add_offer(play, label(shell, "more"), "", draft, Hue::dim);
}

void offer_surroundings(const Shell& shell, StoryPlay& play) {
  const World& world = play.session.world();
  const State& state = play.session.state();
  const Narrator narrator(world);
  if (!play.snapshot.position) {
    for (const Direction exit : play.snapshot.exits)
      add_offer(play, narrator.name(exit), "", line_for(play, exit));
  }
  for (const ItemId item : play.snapshot.items)
    add_offer(play, narrator.name(item), "", Draft{item}, Hue::item);
  std::vector<ItemId> reachable;
  collect_in_reach(world, state, reachable);
  for (const ItemId item : reachable) {
    if (std::ranges::count(play.snapshot.items, item) > 0) continue;
    const bool is_had = has(world, state, item);
    const bool is_worn = where(world, state, item) == Location::worn;
    add_offer(play, narrator.name(item), "", Draft{item}, is_had ? Hue::good : Hue::item);
    if (is_had) play.offers.back().entry.value = label(shell, is_worn ? "worn" : "carried");
  }
  add_offer(play, label(shell, "more"), "", Draft{}, Hue::dim);
}

void offer_buttons(const Shell& shell, StoryPlay& play) {
  const bool by_key = takes_single_keys(play);
  if (!is_page_like(play)) offer_surroundings(shell, play);
  for (const PageLink& page : play.snapshot.pages) {
    const bool has_key = by_key && count_characters(page.key) == 1;
    add_offer(play, page.title, has_key ? fold_name(page.key) : "", page.name);
  }
  if (is_page_like(play) && !play.snapshot.outcome) offer_free_commands(shell, play);
  if (by_key) add_offer(play, label(shell, "command"), ":", Offer::Deed::open_prompt, Hue::dim);
  if (play.prompt_opened) add_offer(play, label(shell, "back"), "", Offer::Deed::usual_buttons, Hue::dim);
}

void offer_save_names(const Shell& shell, StoryPlay& play) {
  if (play.snapshot.awaiting == Awaiting::load_name && play.story.session.saves) {
    for (const std::string& name : play.story.session.saves->names()) add_offer(play, name, "", name);
  }
  add_offer(play, label(shell, "back"), "", std::string(), Hue::dim);
}

}  // namespace

bool is_page_like(const StoryPlay& play) { return !is_walkable(play.snapshot.kind); }

bool takes_single_keys(const StoryPlay& play) {
  return is_page_like(play) && play.snapshot.awaiting == Awaiting::command && !play.prompt_opened &&
         !expects_answer(play);
}

void make_offers(const Shell& shell, StoryPlay& play, const std::optional<Draft>& draft) {
  play.offers.clear();
  play.number = 0;
  const auto add_choice = [&](const std::string& text, decltype(Offer::effect) effect) {
    add_offer(play, text, std::to_string(play.offers.size() + 1), std::move(effect));
  };
  for (const std::string& choice : play.snapshot.choices)
    add_choice(choice, std::to_string(play.offers.size() + 1));
  if (play.snapshot.outcome && takes_single_keys(play)) {
    add_choice(label(shell, "undo_last"), MetaCommand{Meta::undo});
    add_choice(label(shell, "restart"), MetaCommand{Meta::restart});
    add_choice(label(shell, "load_saved"), MetaCommand{Meta::load});
    if (!shell.services.is_page) add_choice(label(shell, "quit"), MetaCommand{Meta::quit});
  }
  play.choices = static_cast<int>(play.offers.size());

  play.focus.reset();
  if (takes_single_keys(play)) play.focus = 0;
  if (draft) {
    offer_next_parts(shell, play, *draft);
    play.focus = std::min(play.choices + 1, static_cast<int>(play.offers.size()) - 1);
  } else if (play.snapshot.awaiting == Awaiting::command) {
    offer_buttons(shell, play);
  } else if (play.snapshot.awaiting != Awaiting::text) {
    offer_save_names(shell, play);
  }
}

std::string line_for(const StoryPlay& play, Direction direction) {
  const World& world = play.session.world();
  const auto verb = find_verb(world, Builtin::go, direction);
  if (!verb || !is_offered(world, play.session.state(), Action::of(*verb)))
    return Narrator(world).name(direction);
  return play.phrase(Action::of(*verb));
}

}  // namespace faden::shell
