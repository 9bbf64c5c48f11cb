#include <algorithm>
#include <numeric>

#include "check/symbolic/queries.hpp"
#include "check/symbolic/regions.hpp"

// Finds, by running the compiled moves, where walking, dropping and taking are free. The World's labels only
// say which moves to try.
namespace faden::check::symbolic {
namespace {

// The survey runs two moves for each spot and item, and the walks between zones are a square of them.
constexpr std::size_t most_spots_times_items = 1'000'000;
constexpr int most_zones = 1000;

}  // namespace

Regions::Regions(Space& space, Executor& executor, const Table<PlaceId, int>& ranks, Reductions reductions)
    : space_(space), executor_(executor) {
  if (reductions.zones) find_spots(ranks);
  set_lifted({});
  if (reductions.lifting && !spots_.empty()) choose_lifted();
  for (int index = 0; index < std::ssize(spots_) && !space.diagrams.is_spent(); ++index)
    find_ways(index, reductions.doors);
  find_zones();
  if (zones() > most_zones) spot_indices_.clear();
}

void Regions::find_spots(const Table<PlaceId, int>& ranks) {
  const World& world = space_.world;
  for (int index = number(location_of(world, PlaceId{0})); index < location_count(world); ++index) {
    const Location location{index};
    const PlaceId place = *place_at(world, location);
    const Map* map = map_at(world, location);
    const bool can_stand = map != nullptr ? !tile_kind_at(world, *map, map->point_of(location)).blocks_move
                                          : world.places[place].kind == PlaceKind::room;
    if (can_stand) spots_.push_back({{place, location}, {}});
  }
  if (spots_.size() * (world.items.size() + 1) > most_spots_times_items) spots_.clear();
  std::ranges::stable_sort(spots_, {}, [&](const Spot& spot) { return ranks[spot.position.place]; });
  for (int index = 0; index < std::ssize(spots_); ++index)
    spot_indices_.emplace(spots_[index].position, index);
  depots_.assign(spots_.size(), Set::all);
}

void Regions::set_lifted(std::vector<ItemId> items) {
  const World& world = space_.world;
  Diagrams& diagrams = space_.diagrams;
  lifted_ = std::move(items);
  lifted_indices_.assign(diagrams.levels(), -1);
  std::vector<int> levels;
  for (const ItemId item : lifted_) {
    lifted_indices_[space_.level_of(item)] = static_cast<int>(levels.size());
    levels.push_back(space_.level_of(item));
  }
  forget_lifted_ = forgetting(diagrams, levels);
  unlifted_levels_.clear();
  always_held_ = 0;
  for (const ItemId item : world.items.ids()) {
    const int level = space_.level_of(item);
    if (level >= 0 && lifted_at(level) < 0) unlifted_levels_.push_back(level);
    if (level < 0 && is_in_hands(Location{world.variables[world.items[item].field(Field::location)].first}))
      ++always_held_;
  }
  std::ranges::sort(unlifted_levels_);
  within_limit_ = has_free_hand_ = Set::all;
  if (!world.carry || lifted_.empty()) return;
  within_limit_ = executor_.evaluator().reach({}).holds_fewer_than(Number{*world.carry} + 1);
  has_free_hand_ = fewer_than(diagrams, unlifted_levels_, in_hands, *world.carry - always_held_);
}

Set Regions::regardless_of_lifted(Set guard) {
  Diagrams& diagrams = space_.diagrams;
  return diagrams.complement(diagrams.image(diagrams.complement(guard), Set::all, forget_lifted_));
}

std::pair<Set, bool> Regions::handling(const Spot& spot, ItemId item) {
  const World& world = space_.world;
  Diagrams& diagrams = space_.diagrams;
  const int level = space_.level_of(item);
  Set fails = Set::none;
  bool is_plain = true;
  // Without `to`, the move need not work, and is plain only if it does nothing.
  const auto try_move = [&](Builtin verb, Location from, std::optional<Location> to) {
    const Transition transition = executor_.move(spot.position, Action::of(*find_verb(world, verb), item));
    Set needed = to ? diagrams.between(level, number(from), number(from)) : Set::none;
    for (const Effect& effect : transition.effects) {
      const bool moves_it =
          to && effect.result == Progression{spot.position, {{level, Term::of(number(*to))}}};
      if (moves_it) needed = diagrams.subtract(needed, effect.guard);
      is_plain = is_plain && (moves_it || effect.result == Progression{spot.position, {}});
    }
    is_plain = is_plain && transition.sites.empty() && transition.loops.empty();
    fails = diagrams.unite(fails, needed);
  };
  try_move(Builtin::drop, Location::carried, spot.position.here);
  std::optional<Evaluator::Load>& load = executor_.evaluator().supposed_load;
  if (world.carry) load = {*world.carry, true};
  try_move(Builtin::take, spot.position.here, Location::carried);
  if (world.carry) {
    load->holds = false;
    try_move(Builtin::take, spot.position.here, std::nullopt);
  }
  load.reset();
  return {diagrams.complement(diagrams.image(fails, Set::all, forget_lifted_)), is_plain};
}

void Regions::choose_lifted() {
  const World& world = space_.world;
  if (!find_verb(world, Builtin::take) || !find_verb(world, Builtin::drop)) return;
  std::vector<ItemId> candidates;
  for (const ItemId item : world.items.ids()) {
    if (space_.level_of(item) >= 0 && space_.assumptions.may_be_lifted[item]) candidates.push_back(item);
  }
  set_lifted(candidates);
  std::vector<std::vector<std::pair<Set, bool>>> survey(spots_.size());
  std::vector<int> exceptions(candidates.size());
  for (std::size_t spot = 0; spot < spots_.size() && !space_.diagrams.is_spent(); ++spot) {
    Set widest = Set::none;
    for (const ItemId item : candidates)
      widest = space_.diagrams.unite(widest, survey[spot].emplace_back(handling(spots_[spot], item)).first);
    for (std::size_t item = 0; item < candidates.size(); ++item)
      exceptions[item] += survey[spot][item].first != widest ? 1 : 0;
  }
  if (space_.diagrams.is_spent()) return;

  // An item with rules of its own for these verbs would spoil every spot, so it is left as it is.
  std::vector<ItemId> chosen;
  for (std::size_t item = 0; item < candidates.size(); ++item) {
    if (exceptions[item] * std::size_t{3} > spots_.size()) continue;
    chosen.push_back(candidates[item]);
    for (std::size_t spot = 0; spot < spots_.size(); ++spot) {
      depots_[spot] = space_.diagrams.intersect(depots_[spot], survey[spot][item].first);
      spots_[spot].is_plain.push_back(survey[spot][item].second);
    }
  }
  const bool has_depot = std::ranges::any_of(depots_, [](Set depot) { return depot != Set::none; });
  set_lifted(has_depot ? std::move(chosen) : std::vector<ItemId>{});
}

Set Regions::pure_part(const Position& from, const Action& action, const Progression& result) {
  for (const Effect& effect : executor_.move(from, action).effects) {
    if (effect.result == result) return regardless_of_lifted(effect.guard);
  }
  return Set::none;
}

void Regions::find_ways(int index, bool through_doors) {
  const World& world = space_.world;
  for (const VerbId verb : world.verbs.ids()) {
    if (!world.verbs[verb].direction) continue;
    for (const Effect& effect : executor_.move(spots_[index].position, Action::of(verb)).effects) {
      const auto to = spot_at(effect.result.position);
      if (!to || *to == index || !effect.result.writes.empty()) continue;
      const Spot::Way way{*to, regardless_of_lifted(effect.guard), {Action::of(verb)}};
      if (way.guard != Set::none) spots_[index].ways.push_back(way);
      if (through_doors) add_door_ways(index, way);
    }
  }
}

// Opening a door, going through and closing it again changes no more than walking does.
void Regions::add_door_ways(int index, const Spot::Way& way) {
  const World& world = space_.world;
  Diagrams& diagrams = space_.diagrams;
  const auto open = find_verb(world, Builtin::open);
  const auto close = find_verb(world, Builtin::close);
  const std::vector<int> levels = support_of(diagrams, way.guard);
  for (const ItemId door : world.items.ids()) {
    const int level = space_.level_of(door, Field::open);
    if (!open || !close || !std::ranges::binary_search(levels, level)) continue;
    const Position& from = spots_[index].position;
    const Position& to = spots_[way.to].position;
    const Progression opened{from, {{level, Term::of(1)}}};
    const Set opens =
        diagrams.intersect(diagrams.between(level, 0, 0), pure_part(from, Action::of(*open, door), opened));
    const Set goes_on =
        diagrams.intersect(way.guard, pure_part(to, Action::of(*close, door), {to, {{level, Term::of(0)}}}));
    const Set guard = diagrams.preimage(goes_on, opens, diagrams.rewrite(arrows_of(space_, opened.writes)));
    if (guard != Set::none)
      spots_[index].ways.push_back(
          {way.to, guard, {Action::of(*open, door), way.actions.front(), Action::of(*close, door)}});
  }
}

void Regions::find_zones() {
  Diagrams& diagrams = space_.diagrams;
  std::vector<std::map<int, Set>> ways(spots_.size());
  for (std::size_t from = 0; from < spots_.size(); ++from) {
    for (const Spot::Way& way : spots_[from].ways)
      ways[from][way.to] = diagrams.unite(ways[from][way.to], way.guard);
    spots_[from].zone = -1;
  }
  const auto is_always_open = [&](int from, int to) {
    return ways[from].contains(to) && ways[from][to] == Set::all;
  };
  for (int first = 0; first < std::ssize(spots_); ++first) {
    if (spots_[first].zone >= 0) continue;
    spots_[first].zone = zones();
    for (std::vector<int> open{first}; !open.empty();) {
      const int from = open.back();
      open.pop_back();
      for (const auto& [to, guard] : ways[from]) {
        if (spots_[to].zone >= 0 || guard != Set::all || !is_always_open(to, from)) continue;
        spots_[to].zone = zones();
        open.push_back(to);
      }
    }
    zone_ways_.emplace_back();
  }
  std::map<std::pair<int, Set>, int> yard_indices;
  for (std::size_t index = 0; index < spots_.size(); ++index) {
    Spot& spot = spots_[index];
    for (const auto& [to, guard] : ways[index]) {
      Set& between = zone_ways_[spot.zone][spots_[to].zone];
      between = diagrams.unite(between, guard);
    }
    if (lifted_.empty() || depots_[index] == Set::none) continue;
    const auto [entry, is_new] =
        yard_indices.try_emplace({spot.zone, depots_[index]}, static_cast<int>(yards_.size()));
    if (is_new) yards_.push_back({spot.zone, depots_[index], {}});
    spot.yard = entry->second;
    yards_[spot.yard].locations.push_back(number(spot.position.here));
  }
  joined_.resize(zones());
  free_.resize(zones());
}

}  // namespace faden::check::symbolic
