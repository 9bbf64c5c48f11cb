#include "shell/screens/story_offers.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "shell/screens/labels.hpp"
#include "words/phrase.hpp"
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
  if (std::ranges::any_of(play.offers, has_key)) key.clear();
  const int id = static_cast<int>(play.offers.size());
  play.offers.push_back({{id, printable(text), std::move(key), "", hue}, std::move(effect)});
}

// Judged by what the player can see of the item, so that the list gives no puzzle away.
bool suits(const World& world, const Action& action, bool is_held) {
  const Item& item = world.items[action.noun1];
  const auto builtin = world.verbs[VerbId{action.index}].builtin;
  if (!builtin) return action.noun2 == Noun::none;
  if (*builtin == Builtin::unlock) return item.is(Trait::lockable);
  if (action.noun2 != Noun::none) return false;
  switch (*builtin) {
    case Builtin::examine:
    case Builtin::read:
    case Builtin::use: return *builtin == Builtin::examine || !item.is(Trait::person);
    case Builtin::take:
      return !is_held && !item.is(Trait::fixed) && !item.is(Trait::scenery) && !item.is(Trait::person);
    case Builtin::drop: return is_held;
    case Builtin::open:
    case Builtin::close: return item.is(Trait::openable);
    case Builtin::wear:
    case Builtin::remove: return item.is(Trait::wearable);
    case Builtin::light:
    case Builtin::extinguish: return item.is(Trait::light);
    case Builtin::talk: return item.is(Trait::person);
    default: return false;
  }
}

void offer_verbs(const Shell& shell, StoryPlay& play, ItemId subject) {
  const World& world = play.session.world();
  const auto is_held = [&](ItemId item) { return std::ranges::count(play.snapshot.inventory, item) > 0; };
  Phraser phraser(world);
  for (const Action& action : offered_actions(world, play.session.state())) {
    if (action.kind != Action::Kind::verb || action.noun1 != subject) continue;
    if (!suits(world, action, is_held(subject)) || (action.noun2 != Noun::none && !is_held(action.noun2)))
      continue;
    const std::string line = phraser.phrase(play.session.state(), action);
    if (!line.empty()) add_offer(play, line, "", line);
  }
  add_offer(play, label(shell, "back"), "", Offer::Subject{}, Hue::dim);
}

void offer_surroundings(StoryPlay& play) {
  const Narrator narrator(play.session.world());
  if (!play.snapshot.position) {
    for (const Direction exit : play.snapshot.exits)
      add_offer(play, narrator.name(exit), "", line_for(play, exit));
  }
  for (const ItemId item : play.snapshot.items) {
    add_offer(play, narrator.name(item), "", Offer::Subject{item}, Hue::item);
  }
  for (const ItemId item : play.snapshot.inventory) {
    add_offer(play, narrator.name(item), "", Offer::Subject{item}, Hue::good);
  }
}

void offer_buttons(const Shell& shell, StoryPlay& play) {
  const bool by_key = takes_single_keys(play);
  const auto key = [&](const std::string& name) { return by_key ? fold_name(name) : ""; };
  if (!is_page_like(play)) offer_surroundings(play);
  for (const PageLink& page : play.snapshot.pages) {
    add_offer(play, page.title, count_characters(page.key) == 1 ? key(page.key) : "", page.name);
  }
  if (!by_key) return;
  if (!play.snapshot.outcome) {
    add_offer(play, label(shell, "undo"), "u", MetaCommand{Meta::undo}, Hue::dim);
    add_offer(play, label(shell, "save"), "s", MetaCommand{Meta::save}, Hue::dim);
    add_offer(play, label(shell, "help"), "?", MetaCommand{Meta::help}, Hue::dim);
  }
  add_offer(play, label(shell, "command"), ":", Offer::OpenPrompt{}, Hue::dim);
}

}  // namespace

bool is_page_like(const StoryPlay& play) { return !is_walkable(play.snapshot.kind); }

bool takes_single_keys(const StoryPlay& play) {
  return is_page_like(play) && play.snapshot.awaiting == Awaiting::command && !play.prompt_opened &&
         !expects_answer(play);
}

void make_offers(const Shell& shell, StoryPlay& play, ItemId subject) {
  play.offers.clear();
  const auto add_choice = [&](const std::string& text, decltype(Offer::effect) effect) {
    add_offer(play, text, std::to_string(play.offers.size() + 1), std::move(effect));
  };
  for (const std::string& choice : play.snapshot.choices)
    add_choice(choice, std::to_string(play.offers.size() + 1));
  if (play.snapshot.outcome && takes_single_keys(play)) {
    add_choice(label(shell, "undo_last"), MetaCommand{Meta::undo});
    add_choice(label(shell, "restart"), MetaCommand{Meta::restart});
    add_choice(label(shell, "load"), MetaCommand{Meta::load});
    add_choice(label(shell, "quit"), MetaCommand{Meta::quit});
  }
  play.choices = static_cast<int>(play.offers.size());

  play.focus.reset();
  if (takes_single_keys(play)) play.focus = 0;
  if (subject != Noun::none) {
    offer_verbs(shell, play, subject);
    play.focus = play.choices;
  } else if (play.snapshot.awaiting == Awaiting::command) {
    offer_buttons(shell, play);
  }
}

std::string line_for(const StoryPlay& play, Direction direction) {
  const World& world = play.session.world();
  const auto verb = find_verb(world, Builtin::go, direction);
  if (!verb || !is_offered(world, play.session.state(), Action::of(*verb)))
    return Narrator(world).name(direction);
  return Phraser(world).phrase(play.session.state(), Action::of(*verb));
}

}  // namespace faden::shell
