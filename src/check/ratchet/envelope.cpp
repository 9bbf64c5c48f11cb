#include "check/ratchet/envelope.hpp"

#include <algorithm>
#include <set>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {
namespace {

using symbolic::Arrow;
using symbolic::Arrows;
using symbolic::Interval;

// Lets all that lies on a map lie anywhere in its zone, so that a move has the same guard on every tile.
Rewrite scattering(Space& space, const std::vector<std::vector<Interval>>& zones) {
  Arrows arrows;
  for (int level = 0; level < space.diagrams.levels(); ++level) {
    if (space.world.variables[space.variables[level]].type != VarType::location) continue;
    arrows[level].push_back({space.diagrams.domain(level), space.diagrams.domain(level), true});
    for (const std::vector<Interval>& spots : zones) {
      const Interval hull{spots.front().low, spots.back().high};
      if (map_at(space.world, Location{hull.low}) != nullptr) arrows[level].push_back({hull, hull});
    }
  }
  return space.diagrams.rewrite(arrows);
}

}  // namespace

Envelope::Envelope(Atlas& atlas, const std::vector<Zone>& zones, std::vector<Start> starts,
                   const Table<PlaceId, int>& ranks)
    : atlas_(atlas),
      diagrams_(atlas.space().diagrams),
      starts_(std::move(starts)),
      zones_(location_count(atlas.space().world), -1) {
  for (const Zone& zone : zones) {
    std::vector<Value> spots;
    for (const int vertex : zone) {
      const Location here = atlas.vertices()[vertex].position.here;
      zones_[here] = static_cast<int>(zone_spots_.size());
      spots.push_back(number(here));
    }
    zone_spots_.push_back(symbolic::as_intervals(std::move(spots)));
  }
  std::map<Position, int> indices;
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    Position key = atlas.vertices()[vertex].position;
    const int rank = ranks[place_at(atlas.space().world, key.here).value_or(key.place)];
    key.here = Location{zones_[key.here]};
    if (atlas.place_of(vertex).kind == PlaceKind::room) key.place = PlaceId{-1};
    const auto [entry, is_new] = indices.try_emplace(key, static_cast<int>(districts_.size()));
    if (is_new) districts_.push_back({rank, vertex});
    district_of_.push_back(entry->second);
  }
  const Rewrite scatter = scattering(atlas.space(), zone_spots_);
  for (int vertex = 0; vertex < atlas.size(); ++vertex) {
    for_each_step(atlas.vertices()[vertex], [&](const Step& step) {
      if (step.rewrite == Rewrite::nothing && district_of_[step.target] == district_of_[vertex]) return;
      Set& guard = districts_[district_of_[vertex]].passages[{district_of_[step.target], blurred(step)}];
      const bool is_on_map = atlas.place_of(vertex).kind == PlaceKind::map;
      guard = diagrams_.unite(guard, is_on_map ? diagrams_.image(step.guard, Set::all, scatter) : step.guard);
    });
  }
}

// What is left here is left anywhere in the zone, and what walks on a map may be anywhere in its zone.
Rewrite Envelope::blurred(const Step& step) {
  const Space& space = atlas_.space();
  const Location here = atlas_.vertices()[step.target].position.here;
  const auto [entry, is_new] = blurred_.try_emplace({step.rewrite, here});
  if (!is_new) return entry->second;
  Arrows arrows;
  for (const auto& [level, list] : atlas_.arrows_of(step.rewrite)) {
    const bool is_location = space.world.variables[space.variables[level]].type == VarType::location;
    const bool is_portable = symbolic::is_possible(space, level, number(Location::carried));
    std::set<Interval> targets;
    for (const Arrow& arrow : list) {
      const Location to{arrow.to.low};
      const bool is_blurred = is_location && !arrow.is_shift && zones_[to] >= 0 &&
                              ((to == here && is_portable) || map_at(space.world, to) != nullptr);
      if (is_blurred)
        targets.insert(zone_spots_[zones_[to]].begin(), zone_spots_[zones_[to]].end());
      else
        arrows[level].push_back(arrow);
    }
    for (const Interval target : targets) arrows[level].push_back({diagrams_.domain(level), target});
  }
  entry->second = diagrams_.rewrite(arrows);
  arrows_.try_emplace(entry->second, std::move(arrows));
  return entry->second;
}

std::vector<Envelope::Passages> Envelope::passages_without(const std::vector<int>& hidden) {
  const Rewrite hide = symbolic::forgetting(diagrams_, hidden);
  std::map<Rewrite, Rewrite> rewrites;
  for (auto [rewrite, arrows] : arrows_) {
    for (const int level : hidden) arrows.erase(level);
    rewrites[rewrite] = diagrams_.rewrite(arrows);
  }
  std::vector<Passages> all(districts_.size());
  for (int index = 0; index < std::ssize(all); ++index) {
    for (const auto& [result, guard] : districts_[index].passages) {
      if (result.first == index && rewrites[result.second] == Rewrite::nothing) continue;
      Set& wider = all[index][{result.first, rewrites[result.second]}];
      wider = diagrams_.unite(wider, diagrams_.image(guard, Set::all, hide));
    }
  }
  return all;
}

Sets Envelope::over(const std::vector<int>& followed, const Sets& known) {
  const symbolic::Diagrams::Mark mark = diagrams_.mark();
  const std::vector<int> hidden = symbolic::levels_besides(diagrams_, followed);
  const Rewrite hide = symbolic::forgetting(diagrams_, hidden);
  const std::vector<Passages> passages = passages_without(hidden);
  Sets bounds;
  for (const District& district : districts_)
    bounds.push_back(diagrams_.image(known[district.vertex], Set::all, hide));

  Sets states(districts_.size(), Set::none);
  std::set<std::pair<int, int>> dirty;  // by rank
  const auto grow = [&](int index, Set more) {
    const Set wider = diagrams_.unite(states[index], more);
    if (wider == states[index]) return;
    states[index] = wider;
    dirty.emplace(districts_[index].rank, index);
  };
  const auto pass_on = [&](int index, bool leaves) {
    for (const auto& [result, guard] : passages[index]) {
      const auto [target, rewrite] = result;
      if ((target != index) == leaves)
        grow(target, diagrams_.image(states[index], guard, rewrite, bounds[target]));
    }
  };
  for (const auto& [vertex, set] : starts_) grow(district_of_[vertex], diagrams_.image(set, Set::all, hide));
  while (!dirty.empty() && !diagrams_.is_spent()) {
    const auto next = *dirty.begin();
    while (dirty.erase(next) > 0 && !diagrams_.is_spent()) pass_on(next.second, false);
    pass_on(next.second, true);
  }
  diagrams_.sweep(mark, states);
  Sets sets;
  for (const int index : district_of_) sets.push_back(states[index]);
  return sets;
}

}  // namespace faden::check::ratchet
