#include "check/ratchet/tactician.hpp"

#include <algorithm>

#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {

Tactician::Tactician(Atlas& atlas, const std::vector<Zone>& zones, const Stages& stages, const Plan& plan)
    : atlas_(atlas),
      space_(atlas.space()),
      diagrams_(space_.diagrams),
      stages_(stages),
      plan_(plan),
      idle_(levels_of(space_, plan.idle)) {
  for (const Zone& zone : zones) {
    if (atlas.place_of(zone.front()).kind == PlaceKind::map)
      maps_.emplace_back(&zone, calm_of(atlas, zone, stages.levels()));
  }
}

Tactics Tactician::tactics_for(const Landmark* landmark, const Sets& met, bool is_thorough) {
  const Rewrite either_way = symbolic::forgetting(
      diagrams_, landmark != nullptr ? std::vector{landmark->level} : std::vector<int>{});
  const auto allowed = [=, this](int vertex, const Option* option, const Step& step) {
    if (option == nullptr && met[vertex] == Set::none) return step.guard;
    const Set stage = option != nullptr ? met[vertex] : diagrams_.image(met[vertex], Set::all, either_way);
    Set guard = option == nullptr || is_thorough ? step.guard : frugally(vertex, *option, step);
    if (option != nullptr && guard != Set::none) guard = with_landmarks_kept(landmark, step, guard);
    return diagrams_.intersect(guard, stage) == Set::none ? Set::none : guard;
  };
  Tactics tactics{allowed, met};
  if (is_thorough) return tactics;
  std::ranges::copy_if(maps_, std::back_inserter(tactics.merged),
                       [&](const auto& map) { return is_calm(map, met); });
  tactics.ignored = idle_;
  tactics.minds_clocks = false;
  return tactics;
}

bool Tactician::has_commotion(const Sets& met) const {
  return !std::ranges::all_of(maps_, [&](const auto& map) { return is_calm(map, met); });
}

bool Tactician::is_calm(const std::pair<const Zone*, Calm>& map, const Sets& met) const {
  return diagrams_.subtract(met[map.first->front()], map.second.states) == Set::none;
}

// A light or bag that a deed depends on may lie about in many ways, and the player can as well pick it up.
Set Tactician::frugally(int vertex, const Option& option, const Step& step) {
  if (!has_noun(option.action)) return step.guard;
  const auto [entry, is_new] = frugal_guards_.try_emplace(&step, Set::none);
  if (!is_new || !is_worth_trying(vertex, option.action, step)) return entry->second;
  Set guard = step.guard;
  for (const int level : symbolic::support_of(diagrams_, guard)) {
    const bool is_tool = std::ranges::count(plan_.tools, space_.variables[level]) > 0;
    if (!is_tool || atlas_.arrows_of(step.rewrite).contains(level)) continue;
    guard =
        diagrams_.unite(diagrams_.intersect(guard, atlas_.is_held(level)),
                        symbolic::surely_within(diagrams_, guard, symbolic::forgetting(diagrams_, {level})));
  }
  return entry->second = guard;
}

bool Tactician::is_worth_trying(int vertex, const Action& action, const Step& step) const {
  const World& world = space_.world;
  const int level = is_item(world, action.noun1) ? space_.level_of(action.noun1) : -1;
  const symbolic::Arrows& arrows = atlas_.arrows_of(step.rewrite);
  const bool only_puts_down =
      arrows.size() == 1 && arrows.contains(level) && atlas_.taken_up_by(step).empty();
  if (only_puts_down || std::ranges::binary_search(idle_, level)) return false;
  const auto [first, last] = plan_.moves.equal_range(action);
  // A short cut would only make the sets larger.
  if (step.target != vertex && atlas_.is_spot(step.target)) {
    const auto is_made_here = [&](const auto& move) {
      return move.second == atlas_.vertices()[vertex].position.here;
    };
    return atlas_.place_of(vertex).kind != PlaceKind::map && std::any_of(first, last, is_made_here);
  }
  return first != last || std::ranges::any_of(std::array{Builtin::take, Builtin::open, Builtin::unlock},
                                              [&](Builtin verb) { return is_builtin(world, action, verb); });
}

// A state that has to gain another landmark first is excused by that one, so this regression need not know of
// it.
Set Tactician::with_landmarks_kept(const Landmark* landmark, const Step& step, Set guard) {
  const symbolic::Arrows& arrows = atlas_.arrows_of(step.rewrite);
  const auto is_set = [&](const Landmark& one) {
    return arrows.contains(one.level) &&
           std::ranges::all_of(arrows.at(one.level), [&](const symbolic::Arrow& arrow) {
             return arrow.to == symbolic::Interval{one.value, one.value};
           });
  };
  if (landmark != nullptr ? is_set(*landmark) : atlas_.place_of(step.target).outcome == Outcome::win)
    return guard;
  for (const Landmark& other : stages_.landmarks()) {
    if (is_set(other)) guard = diagrams_.intersect(guard, other.is_gained);
  }
  return guard;
}

}  // namespace faden::check::ratchet
