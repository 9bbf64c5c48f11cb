#include "check/ratchet/guided/relaxation.hpp"

#include <algorithm>

#include "check/model/residual.hpp"
#include "check/outcomes.hpp"
#include "world/walkable.hpp"

namespace faden::check::ratchet {

Starts starts_of(const World& world, const Question& question, Table<SiteId, bool>* reached) {
  constexpr std::size_t most_starts = 256;
  if (question.from) return {{*question.from}, {{}}};
  Starts starts;
  State state = blank_state(world);
  Outcomes outcomes(world, question.forced_face);
  outcomes.reached = reached;
  outcomes.keep_going = [&] { return starts.are_all = false; };
  outcomes.for_each(state, world.opening, {}, [&] {
    if (starts.states.size() == most_starts) return starts.are_all = false;
    starts.states.push_back(state);
    starts.rolls.push_back(outcomes.rolls());
    return true;
  });
  starts.may_loop = outcomes.loop().has_value();
  return starts;
}

Relaxation::Relaxation(const World& world, const Question& question, const Starts& starts, Moves& moves,
                       Budget& budget)
    : world_(world),
      facts_(world, circuit_),
      code_(world, circuit_, facts_, question.forced_face),
      witnesses_(world.claims.size(), Gate::always) {
  is_whole_ = add_moves(moves, budget);
  if (!is_whole_) return;
  add_goals(question);
  std::vector<Gate> sources;
  for (const State& state : starts.states) facts_.add_those_of(state, sources);
  if (!starts.are_all) {
    sources.push_back(circuit_.junction());
    code_.add_program(sources.back(), world.opening, {Nouns{}});
    facts_.add_those_of(blank_state(world), sources);
  }
  from_starts_.emplace(circuit_, circuit_.wires(), facts_.end(), sources).run(sources);
}

Gate Relaxation::is_shown(PlaceId place) {
  const Player& player = world_.player;
  if (world_.places[place].kind == PlaceKind::page) return facts_.is(player.page, number(place));
  return circuit_.both(facts_.is(player.place, number(place)), facts_.is(player.page, no_page));
}

void Relaxation::add_action(Gate when, const Action& action, RelaxedCode::Setting setting) {
  ExprId offered = ExprId::one;
  if (action.kind == Action::Kind::verb) offered = world_.verbs[VerbId{action.index}].offered;
  if (action.kind == Action::Kind::choice) offered = world_.choices[ChoiceId{action.index}].offered;
  setting.nouns = {action.noun1, action.noun2};
  code_.add_program(when, program_of(world_, action), setting, offered);
}

// A step on a map is wired tile by tile, or else a door would bar none.
void Relaxation::add_step(PlaceId place, const Action& action) {
  const int map_index = world_.places[place].map;
  if (map_index < 0 || !facts_.values_of(world_.player.here)) {
    RelaxedCode::Setting setting{.place = place};
    if (map_index < 0) setting.here = location_of(world_, place);
    add_action(is_shown(place), action, setting);
    return;
  }
  const Map& map = world_.maps[map_index];
  for (int tile = number(map.first_tile); tile < number(map.first_tile) + std::ssize(map.tiles); ++tile)
    add_action(circuit_.both(is_shown(place), facts_.is(world_.player.here, tile)), action,
               {{}, place, Location{tile}});
}

bool Relaxation::has_room(Budget& budget) const {
  constexpr std::size_t most_work = 60'000'000;
  constexpr std::size_t most_wires = 6'000'000;
  constexpr std::size_t bytes_per_wire = 64;
  const std::size_t wires = circuit_.wires().size();
  return code_.work() < most_work && wires < most_wires && wires * bytes_per_wire < budget.bytes() &&
         budget.allows({"relaxing", circuit_.size(), "gates", wires * bytes_per_wire});
}

bool Relaxation::add_moves(Moves& moves, Budget& budget) {
  bool is_listed = true;
  const Repertoire repertoire(world_, moves, [&] { return is_listed = has_room(budget); });
  if (!is_listed) return false;
  std::vector<Gate> walkable;
  for (const PlaceId id : world_.places.ids()) {
    if (!has_room(budget)) return false;
    const Place& place = world_.places[id];
    for (const ChoiceId choice : place.choices) add_action(is_shown(id), Action::of(choice));
    if (place.kind == PlaceKind::page) add_action(Gate::always, Action::of(id));
    if (!is_walkable(place.kind)) continue;
    walkable.push_back(is_shown(id));
    code_.add_program(walkable.back(), place.look, {Nouns{}});
    for (const Repertoire::Use& use : repertoire.without_reach) {
      const Action& action = use.action;
      const Verb& verb = world_.verbs[VerbId{action.index}];
      if (!verb.direction) continue;
      if (!has_room(budget)) return false;
      const Residual residual = residual_of(world_, verb.program, action.noun1, action.noun2, id);
      // Where it does nothing, a step is needed only to let the turn pass, and so not tile by tile.
      if (residual.is_idle && residual.sites.empty())
        add_action(is_shown(id), action, {.place = id});
      else
        add_step(id, action);
    }
  }
  const Gate takes_verbs = circuit_.any(std::move(walkable));
  for (const Repertoire::Use& use : repertoire.without_reach) {
    if (!has_room(budget)) return false;
    if (!world_.verbs[VerbId{use.action.index}].direction) add_action(takes_verbs, use.action);
  }
  if (!add_uses_of_items(repertoire, takes_verbs, budget)) return false;
  code_.add_shared_programs(takes_verbs);
  return true;
}

bool Relaxation::add_uses_of_items(const Repertoire& repertoire, Gate takes_verbs, Budget& budget) {
  const auto in_reach = [&](ItemId item) {
    return item == Noun::none ? Gate::always : facts_.in_scope(item, Facts::Scope::in_reach);
  };
  for (const ItemId item : world_.items.ids()) {
    for (const Repertoire::Use& use : repertoire.with[item]) {
      if (!has_room(budget)) return false;
      add_action(circuit_.both(circuit_.both(takes_verbs, in_reach(item)), in_reach(use.also_in_reach)),
                 use.action);
    }
  }
  return true;
}

void Relaxation::add_goals(const Question& question) {
  std::vector<Gate> wins;
  std::vector<Gate> endings;
  for (const PlaceId id : world_.places.ids()) {
    if (world_.places[id].kind != PlaceKind::ending) continue;
    endings.push_back(facts_.is(world_.player.place, number(id)));
    if (is_goal(world_, question, id)) wins.push_back(endings.back());
  }
  win_ = circuit_.any(std::move(wins));
  way_out_ = circuit_.both(circuit_.any(std::move(endings)), facts_.is(world_.player.gave_up, 0));
  for (std::size_t index = 0; index < world_.claims.size(); ++index) {
    const Claim& claim = world_.claims[index];
    witnesses_[index] = code_.may_be(claim.kind != ClaimKind::always, claim.condition);
  }
  for (const ItemId item : world_.items.ids())
    items_.add(
        circuit_.any({facts_.in_scope(item, Facts::Scope::seen), facts_.in_scope(item, Facts::Scope::had)}));
}

Compass::Compass(const Relaxation& relaxation, Gate goal) : relaxation_(relaxation), goal_(goal) {
  if (!relaxation.is_whole()) return;
  std::vector<Circuit::Wire> live;
  for (const Circuit::Wire& wire : relaxation.circuit_.wires()) {
    if (relaxation.may_reach(wire.from) && relaxation.may_reach(wire.to)) live.push_back(wire);
  }
  flood_.emplace(relaxation.circuit_, wires_toward(goal, live, relaxation.circuit_.size()),
                 relaxation.facts_.end(), std::span(&goal, 1));
}

std::optional<Distance> Compass::distance_from(const State& state) {
  if (!flood_) return Distance{};
  sources_.clear();
  relaxation_.facts_.add_those_of(state, sources_);
  // What is in hand counts as lying here too. Else picking up a thing that is needed on the floor somewhere
  // would look like a step back.
  const World& world = relaxation_.world_;
  for (const ItemId item : world.items.ids()) {
    if (is_in_hands(where(world, state, item)))
      sources_.push_back(
          relaxation_.facts_.is(world.items[item].field(Field::location), number(here_of(world, state))));
  }
  flood_->run(sources_, goal_);
  if (!flood_->is_on(goal_)) return std::nullopt;
  Distance distance;
  tasks_.clear();
  const Player& player = world.player;
  for (const Gate fact : flood_->steps_to(goal_)) {
    const VarId variable = relaxation_.facts_.variable_of(fact);
    if (variable == player.place || variable == player.here) continue;
    tasks_.push_back({variable, relaxation_.facts_.value_of(fact)});
    ++distance.tasks;
    distance.agenda += Random{static_cast<std::uint64_t>(variable)}.next();
  }
  return distance;
}

std::vector<Task> Compass::tasks(const State& state) const {
  const World& world = relaxation_.world_;
  std::vector<Task> tasks = tasks_;
  for (const ItemId id : IdRange<ItemId>{flood_ ? world.items.size() : 0}) {
    const VarId location = world.items[id].field(Field::location);
    const auto is_its = [&](Gate fact) { return relaxation_.facts_.variable_of(fact) == location; };
    const bool can_be_taken = !world.items[id].is(Trait::fixed) && !is_in_hands(where(world, state, id));
    if (can_be_taken && std::ranges::any_of(flood_->premises(), is_its))
      tasks.push_back({location, number(Location::carried)});
  }
  std::ranges::sort(tasks);
  tasks.erase(std::ranges::unique(tasks).begin(), tasks.end());
  return tasks;
}

}  // namespace faden::check::ratchet
