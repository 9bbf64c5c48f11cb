#include "check/sieve.hpp"

#include <algorithm>

#include "check/residual.hpp"
#include "engine/machine.hpp"
#include "engine/scope.hpp"

namespace faden::check {

Sieve::Sieve(const World& world)
    : world_(world), places_(world.places.size()), is_reachable_(world.items.size()) {
  uses_.fill(Table<ItemId, std::optional<std::vector<Use>>>(world.items.size()));
}

std::vector<Noun> Sieve::fillers(Slot slot) const {
  std::vector<Noun> nouns;
  if (slot != Slot::in_reach) nouns.push_back(Noun::none);
  if (slot == Slot::empty) return nouns;
  const int count = slot == Slot::in_reach ? world_.items.size() : noun_count(world_);
  for (int noun = 0; noun < count; ++noun) nouns.push_back(Noun{noun});
  return nouns;
}

std::vector<Action> Sieve::actions_without_reach(VerbId id) const {
  std::vector<Action> actions;
  for (const Shape shape : world_.verbs[id].shapes) {
    if (shape.first == Slot::in_reach || shape.second == Slot::in_reach) continue;
    for (const Noun first : fillers(shape.first)) {
      for (const Noun second : fillers(shape.second)) {
        if (first != second || first == Noun::none) actions.push_back(Action::of(id, first, second));
      }
    }
  }
  return actions;
}

const Sieve::PlaceMoves& Sieve::moves_in(PlaceId place) {
  if (places_[place]) return *places_[place];
  std::vector<Action> actions;
  std::optional<Action> idle;
  for (const VerbId id : world_.verbs.ids()) {
    const Verb& verb = world_.verbs[id];
    for (const Action& action : actions_without_reach(id)) {
      const bool is_idle = verb.offered == ExprId::one &&
                           residual_of(world_, verb.program, action.noun1, action.noun2, place).is_idle;
      if (!is_idle) actions.push_back(action);
      if (is_idle && (!idle || verb.builtin == Builtin::wait)) idle = action;
    }
  }
  const bool turns_matter = world_.end_of_turn != StmtId::nothing;
  if (idle && turns_matter) actions.push_back(*idle);
  return places_[place].emplace(PlaceMoves{std::move(actions), turns_matter && !idle});
}

const std::vector<Action>& Sieve::without_reach(PlaceId place) { return moves_in(place).actions; }

void Sieve::add_uses(VerbId id, Shape shape, ItemId item, bool keep_idle, std::vector<Use>& uses) const {
  const Verb& verb = world_.verbs[id];
  const bool is_first = shape.first == Slot::in_reach;
  const auto goes_alone = [](Shape other) {
    return other.first == Slot::in_reach && other.second != Slot::in_reach;
  };
  std::optional<Residual> alone;
  if (is_first && verb.offered == ExprId::one && std::ranges::any_of(verb.shapes, goes_alone)) {
    alone = residual_of(world_, verb.program, item, Noun::none);
  }
  for (const Noun other : fillers(is_first ? shape.second : shape.first)) {
    if (other == item) continue;
    const Action action = is_first ? Action::of(id, item, other) : Action::of(id, other, item);
    const Residual residual = residual_of(world_, verb.program, action.noun1, action.noun2);
    if ((residual.is_idle && !keep_idle) || (other != Noun::none && residual == alone)) continue;
    uses.push_back({action, is_first && shape.second == Slot::in_reach ? other : Noun::none});
  }
}

const std::vector<Sieve::Use>& Sieve::with(ItemId item, PlaceId place) {
  const bool keep_idle = moves_in(place).needs_idle_uses;
  auto& known = uses_[keep_idle ? 1 : 0][item];
  if (known) return *known;
  std::vector<Use>& uses = known.emplace();
  for (const VerbId verb : world_.verbs.ids()) {
    for (const Shape shape : world_.verbs[verb].shapes) {
      if (shape.first == Slot::in_reach || shape.second == Slot::in_reach)
        add_uses(verb, shape, item, keep_idle, uses);
    }
  }
  return uses;
}

void Sieve::collect(const State& state, std::vector<Action>& actions) {
  actions.clear();
  if (outcome_of(world_, state)) return;
  const PlaceId place = shown_place(world_, state);
  const auto offer = [&](const Action& action) {
    const ExprId offered = world_.verbs[VerbId{action.index}].offered;
    if (holds(world_, state, offered, {action.noun1, action.noun2})) actions.push_back(action);
  };
  if (takes_verbs(world_, state)) {
    std::ranges::for_each(without_reach(place), offer);
    collect_in_reach(world_, state, reachable_);
    for (const ItemId item : reachable_) is_reachable_[item] = 1;
    for (const ItemId item : reachable_) {
      for (const Use& use : with(item, place)) {
        if (use.also_in_reach == Noun::none || is_reachable_[use.also_in_reach] != 0) offer(use.action);
      }
    }
    for (const ItemId item : reachable_) is_reachable_[item] = 0;
  }
  for (const ChoiceId choice : world_.places[place].choices) {
    if (holds(world_, state, world_.choices[choice].offered)) actions.push_back(Action::of(choice));
  }
  for (const PlaceId page : world_.pages) actions.push_back(Action::of(page));
}

}  // namespace faden::check
