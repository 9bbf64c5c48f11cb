#include "words/implicit.hpp"

#include "words/rehearsal.hpp"

namespace faden {
namespace {

ItemId door_in_the_way(const World& world, const State& state, const Action& going) {
  Events events;
  Rehearsal trial(world, state);
  trial.play(going, &events);
  if (here_of(world, trial.state) != here_of(world, state)) return Noun::none;
  for (const Event& event : events) {
    const auto* told = std::get_if<event::Reported>(&event);
    if (told != nullptr && told->message == Message::door_closed &&
        !item_is(world, state, told->item, Field::locked))
      return told->item;
  }
  return Noun::none;
}

ItemId needed_in_hand(const World& world, const State& state, const Action& action) {
  if (!is_item(world, action.noun1)) return Noun::none;
  const Verb& verb = world.verbs[VerbId{action.index}];
  const Item& item = world.items[action.noun1];
  if (verb.builtin == Builtin::unlock && item_is(world, state, action.noun1, Field::locked))
    return action.noun2 == Noun::none ? item.key : action.noun2;
  const bool needs_it = verb.builtin == Builtin::put || verb.builtin == Builtin::give ||
                        (verb.builtin == Builtin::wear && item.is(Trait::wearable)) ||
                        (verb.name == "eat" && item.is(Trait::edible));
  return needs_it ? action.noun1 : Noun::none;
}

}  // namespace

std::optional<Action> implied_by(const World& world, const State& state, const Action& action) {
  if (action.kind != Action::Kind::verb || !(world.implicit_open || world.implicit_take)) return std::nullopt;
  const bool is_going = world.verbs[VerbId{action.index}].direction.has_value();
  if (!(is_going ? world.implicit_open : world.implicit_take)) return std::nullopt;
  const ItemId item = is_going ? door_in_the_way(world, state, action) : needed_in_hand(world, state, action);
  if (!is_item(world, item)) return std::nullopt;
  if (!is_going && (world.items[item].is(Trait::fixed) || is_in_hands(where(world, state, item))))
    return std::nullopt;
  const Action first = Action::of(*find_verb(world, is_going ? Builtin::open : Builtin::take), item);
  return is_offered(world, state, first) ? std::optional(first) : std::nullopt;
}

Action with_own_key(const World& world, const State& state, Action action) {
  if (action.kind != Action::Kind::verb || action.noun2 != Noun::none || !is_item(world, action.noun1))
    return action;
  const auto verb = world.verbs[VerbId{action.index}].builtin;
  const ItemId key = world.items[action.noun1].key;
  if ((verb == Builtin::lock || verb == Builtin::unlock) && key != Noun::none && key != action.noun1 &&
      is_in_hands(where(world, state, key)))
    action.noun2 = key;
  return action;
}

}  // namespace faden
