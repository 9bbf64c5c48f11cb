#include "words/agenda.hpp"

#include <algorithm>
#include <utility>

#include "engine/scope.hpp"
#include "words/commanding.hpp"
#include "words/implicit.hpp"

namespace faden {
namespace {

std::vector<ItemId> people_in_sight(const World& world, const State& state) {
  std::vector<ItemId> people = items_in_sight(world, state);
  std::erase_if(people, [&](ItemId item) { return !world.items[item].is(Trait::person); });
  return people;
}

}  // namespace

Agenda::Agenda(const World& world, const State& state, Plan plan, bool is_literal)
    : plan_(std::move(plan)), is_literal_(is_literal) {
  if (plan_.kind == Plan::Kind::route) company_ = people_in_sight(world, state);
}

std::optional<Action> Agenda::next(const World& world, const State& state) {
  if (std::exchange(has_prepared_, false)) {
    const Step& step = plan_.steps[done_ - 1];
    const Action action = with_own_key(world, state, step.action);
    was_upset_ = here_of(world, state) != step.from || !is_offered(world, state, action) ||
                 implied_by(world, state, action);
    if (!was_upset_) return action;
  } else {
    was_upset_ = done_ > 0 && is_upset(world, state);
  }
  while (!was_upset_ && done_ < plan_.steps.size()) {
    const Action action = plan_.steps[done_++].action;
    if (done_ > 1 && is_pointless(world, state, action)) continue;
    const auto first = is_literal_ ? std::nullopt : implied_by(world, state, action);
    has_prepared_ = first.has_value();
    return first.value_or(action);
  }
  plan_ = {};
  done_ = 0;
  return std::nullopt;
}

bool Agenda::is_upset(const World& world, const State& state) const {
  const Location here = here_of(world, state);
  if (done_ == plan_.steps.size()) return plan_.goal && plan_.goal != here;
  const Step& step = plan_.steps[done_];
  if (!takes_commands(world, state) || here != step.from) return true;
  if (plan_.kind == Plan::Kind::unlock_and_open)
    return item_is(world, state, step.action.noun1, Field::locked);
  // On a map, somebody who comes into sight may well be a danger.
  return plan_.kind == Plan::Kind::route && map_at(world, here) != nullptr &&
         !std::ranges::includes(company_, people_in_sight(world, state));
}

bool Agenda::is_pointless(const World& world, const State& state, const Action& action) const {
  if (!is_offered(world, state, action)) return true;
  if (plan_.kind == Plan::Kind::unlock_and_open) return item_is(world, state, action.noun1, Field::open);
  // Once full hands have been reported, "take all" wastes no more turns.
  const Noun last = plan_.steps[done_ - 2].action.noun1;
  return world.verbs[VerbId{action.index}].builtin == Builtin::take && world.carry && is_item(world, last) &&
         hand_count(world, state) >= *world.carry && !has(world, state, last);
}

}  // namespace faden
