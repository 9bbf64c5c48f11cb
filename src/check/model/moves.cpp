#include "check/model/moves.hpp"

#include <algorithm>
#include <set>

#include "check/model/residual.hpp"
#include "engine/machine.hpp"
#include "engine/scope.hpp"
#include "world/walkable.hpp"

namespace faden::check {

Moves::Moves(const World& world)
    : world_(world), places_(world.places.size()), is_reachable_(world.items.size()) {
  uses_.fill(Table<ItemId, std::optional<Uses>>(world.items.size()));
}

std::vector<Noun> Moves::fillers(Slot slot) const {
  std::vector<Noun> nouns;
  if (slot != Slot::in_reach) nouns.push_back(Noun::none);
  if (slot == Slot::empty) return nouns;
  const int count = slot == Slot::in_reach ? world_.items.size() : noun_count(world_);
  for (int noun = 0; noun < count; ++noun) nouns.push_back(Noun{noun});
  return nouns;
}

std::vector<Action> Moves::actions_without_reach(VerbId id) const {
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

Moves::PlaceMoves& Moves::moves_in(PlaceId place) {
  if (places_[place]) return *places_[place];
  Uses uses;
  std::optional<Action> idle;
  for (const VerbId id : world_.verbs.ids()) {
    const Verb& verb = world_.verbs[id];
    for (const Action& action : actions_without_reach(id)) {
      const std::optional<bool> offer = known_offer(world_, action, place);
      if (offer == false) continue;
      Residual residual = residual_of(world_, verb.program, action.noun1, action.noun2, place);
      if (!residual.is_idle || offer != true) {
        uses.moves.push_back({action});
        continue;
      }
      if (!idle || verb.builtin == Builtin::wait) idle = action;
      if (!residual.sites.empty()) uses.idle.push_back({action, Noun::none, std::move(residual.sites)});
    }
  }
  const bool turns_matter = world_.end_of_turn != StmtId::nothing;
  if (idle && turns_matter) uses.moves.push_back({*idle});
  return places_[place].emplace(PlaceMoves{std::move(uses), turns_matter && !idle});
}

void Moves::add_uses(VerbId id, Shape shape, ItemId item, bool keep_idle, Uses& uses) const {
  const Verb& verb = world_.verbs[id];
  const bool is_first = shape.first == Slot::in_reach;
  const auto goes_alone = [](Shape other) {
    return other.first == Slot::in_reach && other.second != Slot::in_reach;
  };
  std::optional<Residual> alone;
  if (is_first && std::ranges::any_of(verb.shapes, goes_alone) &&
      known_offer(world_, Action::of(id, item)) == true) {
    alone = residual_of(world_, verb.program, item, Noun::none);
  }
  for (const Noun other : fillers(is_first ? shape.second : shape.first)) {
    if (other == item) continue;
    const Action action = is_first ? Action::of(id, item, other) : Action::of(id, other, item);
    if (known_offer(world_, action) == false) continue;
    Residual residual = residual_of(world_, verb.program, action.noun1, action.noun2);
    if (other != Noun::none && residual == alone) continue;
    const ItemId also_in_reach = is_first && shape.second == Slot::in_reach ? other : Noun::none;
    if (!residual.is_idle || keep_idle)
      uses.moves.push_back({action, also_in_reach});
    else if (!residual.sites.empty())
      uses.idle.push_back({action, also_in_reach, std::move(residual.sites)});
  }
}

Moves::Uses& Moves::with(ItemId item, PlaceId place) {
  const bool keep_idle = moves_in(place).needs_idle_uses;
  std::optional<Uses>& known = uses_[keep_idle ? 1 : 0][item];
  if (known) return *known;
  Uses& uses = known.emplace();
  for (const VerbId verb : world_.verbs.ids()) {
    for (const Shape shape : world_.verbs[verb].shapes) {
      if (shape.first == Slot::in_reach || shape.second == Slot::in_reach)
        add_uses(verb, shape, item, keep_idle, uses);
    }
  }
  return uses;
}

const std::vector<Moves::Use>& Moves::unreached_idle(Uses& uses, const Table<SiteId, bool>& reached) {
  std::erase_if(uses.idle, [&](const Use& idle) {
    return std::ranges::all_of(idle.sites, [&](SiteId site) { return reached[site]; });
  });
  return uses.idle;
}

std::map<Action, bool> Moves::all_verbs(const std::function<bool()>& keep_going) {
  std::map<Action, bool> verbs;
  std::set<const Uses*> done;
  const auto add = [&](const Uses& uses) {
    if (!done.insert(&uses).second) return true;
    for (const Use& use : uses.moves) verbs[use.action] = false;
    for (const Use& use : uses.idle) verbs.try_emplace(use.action, true);
    return keep_going();
  };
  for (const PlaceId place : world_.places.ids()) {
    if (!is_walkable(world_.places[place].kind)) continue;
    if (!add(without_reach(place))) return verbs;
    for (const ItemId item : world_.items.ids()) {
      if (!add(with(item, place))) return verbs;
    }
  }
  return verbs;
}

void Moves::collect(const State& state, std::vector<Action>& actions, const Table<SiteId, bool>* reached) {
  actions.clear();
  if (outcome_of(world_, state)) return;
  const PlaceId place = shown_place(world_, state);
  const auto offer = [&](Uses& uses) {
    for (const Use& use : reached != nullptr ? unreached_idle(uses, *reached) : uses.moves) {
      if (use.also_in_reach != Noun::none && is_reachable_[use.also_in_reach] == 0) continue;
      const ExprId offered = world_.verbs[VerbId{use.action.index}].offered;
      if (holds(world_, state, offered, {use.action.noun1, use.action.noun2})) actions.push_back(use.action);
    }
  };
  if (takes_verbs(world_, state)) {
    offer(without_reach(place));
    collect_in_reach(world_, state, reachable_);
    for (const ItemId item : reachable_) is_reachable_[item] = 1;
    for (const ItemId item : reachable_) offer(with(item, place));
    for (const ItemId item : reachable_) is_reachable_[item] = 0;
  }
  if (reached != nullptr) return;
  for (const ChoiceId choice : world_.places[place].choices) {
    if (holds(world_, state, world_.choices[choice].offered)) actions.push_back(Action::of(choice));
  }
  for (const PlaceId page : world_.pages) actions.push_back(Action::of(page));
}

}  // namespace faden::check
