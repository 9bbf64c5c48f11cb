#include "words/route.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>

#include "engine/scope.hpp"
#include "words/nouns.hpp"
#include "words/rehearsal.hpp"
#include "world/walkable.hpp"

namespace faden {
namespace {

bool is_door(const World& world, const State& state, ItemId item) {
  const auto bars = [&](const TileKind& kind) { return kind.door == item; };
  return world.items[item].is(Trait::openable) && !world.items[item].is(Trait::container) &&
         (where(world, state, item) == Location::spread || std::ranges::any_of(world.tile_kinds, bars));
}

using Goal = std::function<bool(const State&)>;

// Breadth first over the rooms that the player has visited and the tiles that they have seen.
class RouteSearch {
 public:
  RouteSearch(const World& world, const State& start) : world_(world), start_(start), trial_(world, start) {
    for (const ItemId item : world.items.ids()) {
      if (is_door(world, start, item)) doors_.push_back(item);
    }
  }

  Meaning find(const Goal& goal) {
    if (goal(start_)) return Complaint{Message::route_here};
    reached_[here_of(world_, start_)] = {};
    frontier_.push_back(start_.values);
    for (; !frontier_.empty(); frontier_.pop_front()) {
      trial_.state.values = std::move(frontier_.front());
      for (const std::vector<Step>& leg : legs_from_here()) {
        if (const auto end = try_leg(leg, goal)) return plan_to(*end);
      }
    }
    return Complaint{Message::route_unknown};
  }

 private:
  // Each exit, and then each exit after opening a door that is merely closed.
  std::vector<std::vector<Step>> legs_from_here() const {
    const State& state = trial_.state;
    const Location here = here_of(world_, state);
    std::vector<std::vector<Step>> legs;
    for (const Direction direction : exits_of(world_, state)) {
      if (const auto go = find_verb(world_, Builtin::go, direction))
        legs.push_back({{Action::of(*go), here}});
    }
    const std::size_t exits = legs.size();
    const auto open = find_verb(world_, Builtin::open);
    for (const ItemId door : doors_) {
      if (!open || item_is(world_, state, door, Field::open) || !in_reach(world_, state, door)) continue;
      for (std::size_t i = 0; i < exits; ++i)
        legs.push_back({{Action::of(*open, door), here}, legs[i].front()});
    }
    return legs;
  }

  // Where the leg ends, if that is the goal.
  std::optional<Location> try_leg(const std::vector<Step>& leg, const Goal& goal) {
    const bool played = std::ranges::all_of(leg, [&](const Step& step) { return trial_.play(step.action); });
    const Location end = here_of(world_, trial_.state);
    const bool is_new = played && is_known(end) && reached_.try_emplace(end, leg).second;
    const bool arrived = is_new && goal(trial_.state);
    if (is_new) frontier_.push_back(trial_.state.values);
    trial_.take_back();
    return arrived ? std::optional(end) : std::nullopt;
  }

  bool is_known(Location location) const {
    if (map_at(world_, location) != nullptr)
      return !start_.explored.empty() && start_.explored[number(location)];
    const auto place = place_at(world_, location);
    return place && start_.values[world_.places[*place].visited] != 0;
  }

  Plan plan_to(Location end) {
    Plan plan{Plan::Kind::route, {}, end};
    for (const auto* leg = &reached_[end]; !leg->empty(); leg = &reached_[leg->front().from])
      plan.steps.insert(plan.steps.end(), leg->rbegin(), leg->rend());
    std::ranges::reverse(plan.steps);
    return plan;
  }

  const World& world_;
  const State& start_;
  Rehearsal trial_;
  std::vector<ItemId> doors_;
  std::map<Location, std::vector<Step>> reached_;
  std::deque<Table<VarId, Value>> frontier_;
};

Meaning one_step(const Situation& at, Direction direction) {
  const auto go = find_verb(at.world, Builtin::go, direction);
  if (!go || !is_offered(at.world, at.state, Action::of(*go))) return Complaint{Message::cannot_do};
  return Plan{.steps = {{Action::of(*go), here_of(at.world, at.state)}}};
}

// The way through a door is the one that would lead to its other side if it were open.
Meaning enter_item(const Situation& at, ItemId item) {
  const World& world = at.world;
  const std::vector<Direction> exits = exits_of(world, at.state);
  if (!is_door(world, at.state, item)) {
    if (std::ranges::count(exits, Direction::inside) == 0) return Complaint{Message::cannot_do};
    return one_step(at, Direction::inside);
  }
  Rehearsal trial(world, at.state);
  trial.state.values[world.items[item].field(Field::open)] = 1;
  for (const Direction direction : exits) {
    const auto go = find_verb(world, Builtin::go, direction);
    const bool passes = go && trial.play(Action::of(*go)) &&
                        here_of(world, trial.state) != here_of(world, at.state) &&
                        lies_in(world, at.state, item, here_of(world, trial.state));
    trial.take_back();
    if (passes) return one_step(at, direction);
  }
  return Complaint{Message::cannot_do};
}

}  // namespace

Meaning read_route(const Situation& situation, TokenSpan words) {
  const World& world = situation.world;
  const Words typed = words_of(words);
  std::vector<PlaceId> places;
  Fit best = Fit::none;
  for (const PlaceId id : world.places.ids()) {
    const Place& place = world.places[id];
    if (!is_walkable(place.kind) || situation.state.values[place.visited] == 0) continue;
    const Fit fit = situation.vocabulary.fit(Vocabulary::name(place), typed);
    if (fit > best) places.clear();
    best = std::max(best, fit);
    if (fit == best && fit != Fit::none) places.push_back(id);
  }
  if (places.size() > 1) std::erase(places, place_of(world, situation.state));

  const Fitting seen = best_fitting(situation, words, items_in_sight(world, situation.state));
  if (seen.fit > best) {
    const ItemId item = seen.nouns.front();
    if (in_reach(world, situation.state, item)) return enter_item(situation, item);
    const auto is_near_it = [&](const State& state) { return in_reach(world, state, item); };
    Meaning route = RouteSearch(world, situation.state).find(is_near_it);
    if (auto* plan = std::get_if<Plan>(&route)) plan->sought = item;
    return route;
  }
  if (places.empty()) return Complaint{Message::route_unknown};
  return RouteSearch(world, situation.state).find([&](const State& state) {
    return std::ranges::count(places, place_of(world, state)) != 0;
  });
}

Meaning go_in(const Situation& situation, TokenSpan words) {
  const World& world = situation.world;
  const PlaceId from = place_of(world, situation.state);
  Rehearsal trial(world, situation.state);
  for (const Direction direction : exits_of(world, situation.state)) {
    const auto go = find_verb(world, Builtin::go, direction);
    const PlaceId to = go && trial.play(Action::of(*go)) ? place_of(world, trial.state) : from;
    trial.take_back();
    // A place that was visited has a route.
    if (situation.state.values[world.places[to].visited] == 0 &&
        situation.vocabulary.fit(Vocabulary::name(world.places[to]), words_of(words)) != Fit::none)
      return one_step(situation, direction);
  }
  return {};
}

Meaning go_out(const Situation& situation, TokenSpan words) {
  const Place& place = situation.world.places[place_of(situation.world, situation.state)];
  const bool is_thing = !best_fitting(situation, words, situation.in_reach).nouns.empty();
  if (is_thing || situation.vocabulary.fit(Vocabulary::name(place), words_of(words)) == Fit::none) return {};
  return one_step(situation, place.exits.size() == 1 ? place.exits.front() : Direction::outside);
}

Meaning leave_page(const Situation& situation) {
  const World& world = situation.world;
  const State& state = situation.state;
  if (state.values[world.player.page] == no_page) return {};
  Rehearsal trial(world, state);
  for (const ChoiceId choice : listed_choices(world, state)) {
    trial.play(Action::of(choice));
    bool only_closes = !world.choices[choice].asks && trial.state.values[world.player.page] == no_page;
    for (const VarId id : world.variables.ids()) {
      if (id != world.player.page && world.variables[id].is_fact &&
          trial.state.values[id] != state.values[id])
        only_closes = false;
    }
    trial.take_back();
    if (only_closes) return Plan{.steps = {{Action::of(choice), here_of(world, state)}}};
  }
  return {};
}

Meaning route_back(const Situation& situation) {
  if (!situation.recall.came_from) return Complaint{Message::route_unknown};
  return RouteSearch(situation.world, situation.state).find([&](const State& state) {
    return place_of(situation.world, state) == situation.recall.came_from;
  });
}

}  // namespace faden
