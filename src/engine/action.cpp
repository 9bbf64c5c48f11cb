#include "engine/action.hpp"

#include <algorithm>

#include "engine/machine.hpp"
#include "engine/scope.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

bool fills(const World& world, const State& state, Noun noun, Slot slot) {
  if (slot == Slot::in_reach) return is_item(world, noun) && in_reach(world, state, noun);
  return noun == Noun::none || (slot == Slot::anything && number(noun) < noun_count(world));
}

bool verb_is_offered(const World& world, const State& state, const Action& action) {
  const Verb& verb = world.verbs[VerbId{action.index}];
  if (!takes_verbs(world, state) || (action.noun1 == action.noun2 && action.noun1 != Noun::none))
    return false;
  const auto fits = [&](Shape shape) {
    return fills(world, state, action.noun1, shape.first) && fills(world, state, action.noun2, shape.second);
  };
  return std::ranges::any_of(verb.shapes, fits) &&
         holds(world, state, verb.offered, {action.noun1, action.noun2});
}

std::vector<Noun> fillers(const World& world, const std::vector<ItemId>& reachable, Slot slot) {
  if (slot == Slot::in_reach) return reachable;
  std::vector<Noun> nouns{Noun::none};
  for (int noun = 0; slot == Slot::anything && noun < noun_count(world); ++noun) nouns.push_back(Noun{noun});
  return nouns;
}

void add_verb_candidates(const World& world, const State& state, std::vector<Action>& actions) {
  std::vector<ItemId> reachable;
  collect_in_reach(world, state, reachable);
  for (const VerbId verb : world.verbs.ids()) {
    for (const Shape shape : world.verbs[verb].shapes) {
      const std::vector<Noun> seconds = fillers(world, reachable, shape.second);
      for (const Noun first : fillers(world, reachable, shape.first)) {
        for (const Noun second : seconds) actions.push_back(Action::of(verb, first, second));
      }
    }
  }
}

}  // namespace

StmtId program_of(const World& world, const Action& action) {
  switch (action.kind) {
    case Action::Kind::verb: return world.verbs[VerbId{action.index}].program;
    case Action::Kind::choice: return world.choices[ChoiceId{action.index}].program;
    default: return world.open_page;
  }
}

bool takes_verbs(const World& world, const State& state) {
  const PlaceKind kind = world.places[shown_place(world, state)].kind;
  return is_walkable(kind);
}

bool is_offered(const World& world, const State& state, const Action& action) {
  if (action.kind == Action::Kind::verb) return verb_is_offered(world, state, action);
  if (action.kind == Action::Kind::page) return !outcome_of(world, state);
  const Choice& choice = world.choices[ChoiceId{action.index}];
  return choice.place == shown_place(world, state) && holds(world, state, choice.offered);
}

std::vector<ChoiceId> listed_choices(const World& world, const State& state) {
  std::vector<ChoiceId> listed;
  for (const ChoiceId id : world.places[shown_place(world, state)].choices) {
    const Choice& choice = world.choices[id];
    if (choice.kind == ChoiceKind::listed && holds(world, state, choice.offered)) listed.push_back(id);
  }
  return listed;
}

std::vector<Action> offered_actions(const World& world, const State& state) {
  std::vector<Action> actions;
  if (takes_verbs(world, state)) add_verb_candidates(world, state, actions);
  for (const ChoiceId id : world.places[shown_place(world, state)].choices) actions.push_back(Action::of(id));
  for (const PlaceId page : world.pages) actions.push_back(Action::of(page));
  std::ranges::sort(actions);
  actions.erase(std::ranges::unique(actions).begin(), actions.end());
  std::erase_if(actions, [&](const Action& action) { return !is_offered(world, state, action); });
  return actions;
}

}  // namespace faden
