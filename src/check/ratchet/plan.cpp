#include "check/ratchet/plan.hpp"

#include <algorithm>
#include <ranges>

#include "check/ratchet/atlas.hpp"
#include "check/replay.hpp"

namespace faden::check::ratchet {
namespace {

bool lists(const std::vector<VarId>& variables, VarId id) { return std::ranges::count(variables, id) > 0; }

bool is_counter(const Variable& variable) {
  constexpr Number most_steps = 3;
  return variable.type == VarType::number && Number{variable.high} - variable.low > most_steps;
}

bool never_moves(const World& world, const Relaxation& relaxation, VarId id) {
  const Variable& variable = world.variables[id];
  const auto may_become = [&](Value value) {
    return value != variable.first && relaxation.may_take(id, value);
  };
  return variable.type == VarType::location &&
         std::ranges::none_of(std::views::iota(variable.low, variable.high + 1), may_become);
}

// What the player has locked away with it is to be got back only with it.
bool may_lock_something(const World& world, ItemId key) {
  return std::ranges::any_of(world.items,
                             [&](const Item& item) { return item.key == key && item.is(Trait::lockable); });
}

std::vector<State> states_along(const World& world, const Question& question, const Path& win) {
  std::vector<State> states;
  replay(world, question, win, [&](const State& state, const Move&) { states.push_back(state); });
  return states;
}

// Whether the item is ever in hand, or is used up where it lies.
bool is_used(const std::vector<State>& states, VarId location) {
  return std::ranges::any_of(states, [&](const State& state) {
    const Location at{state.values[location]};
    return is_in_hands(at) || (at == Location::nowhere && at != Location{states.front().values[location]});
  });
}

std::vector<Task> gains_in(const std::vector<State>& states, const std::vector<VarId>& candidates) {
  std::vector<Task> gains;
  for (const State& state : states) {
    for (const VarId id : candidates) {
      const Task gain{id, states.back().values[id]};
      const bool is_gained = state.values[id] == gain.value && states.front().values[id] != gain.value;
      if (is_gained && std::ranges::count(gains, gain) == 0) gains.push_back(gain);
    }
  }
  return gains;
}

}  // namespace

Plan plan_from(const World& world, const Question& question, const Relaxation& relaxation, const Path& win,
               std::vector<VarId> order) {
  Plan plan;
  const std::vector<State> states = states_along(world, question, win);
  for (std::size_t at = 0; at < states.size(); ++at)
    plan.moves.emplace(win.moves[at].action, here_of(world, states[at]));
  std::erase_if(order, [&](VarId id) { return never_moves(world, relaxation, id); });
  std::vector<VarId> bags;
  std::vector<VarId> rewards;  // they come into play on the way, and so tell how far the player has come
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    const VarId location = item.field(Field::location);
    plan.frame.insert(plan.frame.end(), {item.field(Field::open), item.field(Field::locked)});
    if (!lists(order, location) || !relaxation.may_take(location, number(Location::carried))) continue;
    plan.portable.push_back(location);
    if (item.is(Trait::light) || is_bag(item)) plan.tools.push_back(location);
    if (is_bag(item))
      bags.insert(bags.end(), {location, item.field(Field::open)});
    else if (!is_used(states, location) && !may_lock_something(world, id))
      plan.idle.push_back(location);
    if (is_used(states, location) && world.variables[location].first == number(Location::nowhere))
      rewards.push_back(location);
  }
  plan.frame.insert(plan.frame.end(), bags.begin(), bags.end());
  std::ranges::copy_if(order, std::back_inserter(plan.outline), [&](VarId id) {
    return !lists(plan.portable, id) && !is_counter(world.variables[id]);
  });
  plan.gains = gains_in(states, plan.outline);
  std::erase_if(plan.gains, [&](const Task& gain) {
    return world.variables[gain.variable].type == VarType::location &&
           map_at(world, Location{gain.value}) != nullptr;
  });
  plan.outline.insert(plan.outline.end(), rewards.begin(), rewards.end());
  // Which items matter depends on what has been gained, and where they can be depends on the bags.
  const auto is_gain = [&](VarId id) { return std::ranges::count(plan.gains, id, &Task::variable) > 0; };
  std::ranges::stable_sort(order, {}, [&](VarId id) { return std::pair(!is_gain(id), !lists(bags, id)); });
  plan.order = std::move(order);
  return plan;
}

}  // namespace faden::check::ratchet
