#include "check/symbolic/regions.hpp"

#include <algorithm>
#include <set>

#include "check/symbolic/queries.hpp"

namespace faden::check::symbolic {

std::optional<int> Regions::spot_at(const Position& position) const {
  const auto found = spot_indices_.find(position);
  return found == spot_indices_.end() ? std::nullopt : std::optional(found->second);
}

// For each zone, the states in which it can be reached from this one, or else this one from it.
std::vector<Set> Regions::spread_over_zones(int zone, bool forward) {
  Diagrams& diagrams = space_.diagrams;
  std::vector<Set> reached(zones(), Set::none);
  reached[zone] = Set::all;
  for (bool has_grown = true; std::exchange(has_grown, false) && !diagrams.is_spent();) {
    for (int step = 0; step < zones(); ++step) {
      const int from = forward ? step : zones() - 1 - step;
      for (const auto& [to, guard] : zone_ways_[from]) {
        Set& known = reached[forward ? to : from];
        const Set wider = diagrams.unite(known, diagrams.intersect(guard, reached[forward ? from : to]));
        has_grown = std::exchange(known, wider) != wider || has_grown;
      }
    }
  }
  return reached;
}

Set Regions::joined(int zone, int other) {
  if (zone == other) return Set::all;
  if (joined_[zone].empty()) {
    joined_[zone] = spread_over_zones(zone, true);
    const std::vector<Set> back = spread_over_zones(zone, false);
    for (int index = 0; index < zones(); ++index)
      joined_[zone][index] = space_.diagrams.intersect(joined_[zone][index], back[index]);
  }
  return joined_[zone][other];
}

Set Regions::is_free(int zone) {
  if (free_[zone]) return *free_[zone];
  Diagrams& diagrams = space_.diagrams;
  const auto is_always_here = [&](const Yard& yard) { return yard.zone == zone && yard.guard == Set::all; };
  Set has_depot = lifted_.empty() || std::ranges::any_of(yards_, is_always_here) ? Set::all : Set::none;
  for (const Yard& yard : yards_) {
    if (has_depot != Set::all) has_depot = diagrams.unite(has_depot, pool_has(zone, yard));
  }
  return free_[zone].emplace(
      diagrams.intersect(has_depot, diagrams.intersect(within_limit_, has_free_hand_)));
}

Signature Regions::signature(int zone, const Point& state) {
  Diagrams& diagrams = space_.diagrams;
  Signature signature{Set::all, zone, {}};
  const auto decide = [&](Set condition) {
    const bool holds = contains(diagrams, condition, state);
    signature.guard = holds ? diagrams.intersect(signature.guard, condition)
                            : diagrams.subtract(signature.guard, condition);
    return holds;
  };
  for (int other = 0; other < signature.home; ++other) {
    if (decide(joined(zone, other))) signature.home = other;
  }
  std::vector<Value> pool{number(Location::carried)};
  for (const Yard& yard : yards_) {
    if (decide(pool_has(zone, yard))) pool.insert(pool.end(), yard.locations.begin(), yard.locations.end());
  }
  signature.spots = static_cast<int>(pool.size()) - 1;
  signature.pool = as_intervals(std::move(pool));
  return signature;
}

Rewrite Regions::spreading(const Signature& signature) {
  const Interval loose{space_.loose(), space_.loose()};
  const Interval real{0, space_.loose() - 1};
  std::vector<Arrow> list{{real, real, true}};
  for (const Interval& part : signature.pool) list.push_back({loose, part});
  Arrows arrows;
  for (const ItemId item : lifted_) arrows[space_.level_of(item)] = list;
  return space_.diagrams.rewrite(arrows);
}

Rewrite Regions::gathering(const Signature& signature) {
  const Interval loose{space_.loose(), space_.loose()};
  std::vector<Arrow> list;
  Value next = 0;
  for (const Interval& part : signature.pool) {
    list.push_back({{next, part.low - 1}, {next, part.low - 1}, true});
    list.push_back({part, loose});
    next = part.high + 1;
  }
  list.push_back({{next, loose.high}, {next, loose.high}, true});
  Arrows arrows;
  for (const ItemId item : lifted_) arrows[space_.level_of(item)] = list;
  return space_.diagrams.rewrite(arrows);
}

Set Regions::abstracted_at(int home, Set guard, int level, bool tells_sites_apart) {
  Diagrams& diagrams = space_.diagrams;
  const Value loose = space_.loose();
  const Rewrite to_loose = diagrams.rewrite({{level, {{diagrams.domain(level), {loose, loose}}}}});
  const auto from = [&](std::vector<Value> locations) {
    return diagrams.image(guard, diagrams.among(level, as_intervals(std::move(locations))), to_loose);
  };
  // A free region has some yard, so if the guard treats all alike, any one stands for it.
  std::vector<Value> certain{number(Location::carried)};
  if (!tells_sites_apart) certain.push_back(yards_.front().locations.front());
  Set states = diagrams.unite(diagrams.subtract(guard, diagrams.between(level, loose, loose)), from(certain));
  for (const Yard& yard : yards_) {
    const Set is_open = tells_sites_apart ? pool_has(home, yard) : Set::none;
    if (is_open != Set::none)
      states = diagrams.unite(states, diagrams.intersect(is_open, from(yard.locations)));
  }
  return states;
}

Set Regions::abstracted(int home, Set guard) {
  Diagrams& diagrams = space_.diagrams;
  const Value first_site = number(location_of(space_.world, PlaceId{0}));
  std::map<int, bool> read;  // the lifted levels, and whether the guard tells their places apart
  for (const Set node : nodes_of(diagrams, guard)) {
    if (lifted_at(diagrams.level_of(node)) < 0) continue;
    bool& tells_apart = read[diagrams.level_of(node)];
    for (const Diagrams::Edge& edge : diagrams.edges_of(node)) {
      tells_apart = tells_apart || (edge.last >= first_site && edge.last < space_.loose() - 1);
    }
  }
  if (space_.world.carry && !read.empty()) {
    // The items that the guard does not read can lie on the floor meanwhile.
    std::vector<int> counted = unlifted_levels_;
    for (const auto& [level, ignored] : read) counted.push_back(level);
    std::ranges::sort(counted);
    guard = diagrams.intersect(
        guard, fewer_than(diagrams, counted, in_hands, Number{*space_.world.carry} + 1 - always_held_));
  }
  for (const auto& [level, tells_apart] : read) guard = abstracted_at(home, guard, level, tells_apart);
  return guard;
}

}  // namespace faden::check::symbolic
