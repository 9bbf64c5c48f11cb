#include "check/ratchet/zones.hpp"

#include <algorithm>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {
namespace {

bool is_lit_spot(const Atlas& atlas, int vertex) {
  return atlas.is_spot(vertex) && atlas.place_of(vertex).dark == ExprId::zero;
}

std::vector<int> free_ways_from(const Atlas& atlas, int vertex) {
  std::vector<int> targets;
  for (const Option& option : atlas.vertices()[vertex].options) {
    for (const Step& step : option.steps) {
      const bool is_free = step.guard == Set::all && step.rewrite == Rewrite::nothing && !option.needs_a_hand;
      if (is_free && is_lit_spot(atlas, step.target)) targets.push_back(step.target);
    }
  }
  return targets;
}

}  // namespace

std::vector<Zone> find_zones(const Atlas& atlas) {
  std::vector<Zone> zones;
  std::vector<bool> has_zone(atlas.size());
  for (int first = 0; first < atlas.size(); ++first) {
    if (!atlas.is_spot(first) || has_zone[first]) continue;
    Zone& zone = zones.emplace_back(Zone{first});
    has_zone[first] = true;
    for (std::size_t at = 0; at < zone.size() && is_lit_spot(atlas, first); ++at) {
      const int from = zone[at];
      for (const int to : free_ways_from(atlas, from)) {
        if (has_zone[to] || std::ranges::count(free_ways_from(atlas, to), from) == 0) continue;
        has_zone[to] = true;
        zone.push_back(to);
      }
    }
  }
  return zones;
}

Calm calm_of(Atlas& atlas, const Zone& zone, const std::vector<int>& steady) {
  symbolic::Diagrams& diagrams = atlas.space().diagrams;
  const auto is_steady = [&](const auto& entry) { return std::ranges::binary_search(steady, entry.first); };
  std::set<int> drifting;
  Set states = Set::all;
  for (const int vertex : zone) {
    for (const Steps& block : atlas.vertices()[vertex].turn) {
      Set passes = Set::none;
      for (const Step& step : block) {
        const symbolic::Arrows& arrows = atlas.arrows_of(step.rewrite);
        if (step.target != vertex || std::ranges::any_of(arrows, is_steady) ||
            !atlas.taken_up_by(step).empty())
          continue;
        passes = diagrams.unite(passes, step.guard);
        for (const auto& entry : arrows) drifting.insert(entry.first);
      }
      states = diagrams.intersect(states, passes);
    }
  }
  const Rewrite drift = symbolic::forgetting(diagrams, {drifting.begin(), drifting.end()});
  return {symbolic::surely_within(diagrams, states, drift), drift};
}

}  // namespace faden::check::ratchet
