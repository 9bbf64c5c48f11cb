#include "check/model/clocks.hpp"

#include <algorithm>

namespace faden::check {
namespace {

bool is_number(const Model& model, VarId id) {
  return !model.is_bookkeeping(id) && model.world->variables[id].type == VarType::number;
}

// Whether it can happen again and again: it changes numbers, and where people and fixed things are. A count
// of things that the block uses up is no clock.
bool only_counts(const Model& model, const Transition& transition) {
  return std::ranges::all_of(transition.updates, [&](const Update& update) {
    const ItemId item = model.item_located_by(update.variable);
    if (item == Noun::none) return update.variable == model.control || is_number(model, update.variable);
    return !model.can_be_held[item] && update.value != TermId::no;
  });
}

// The sign of the step from a value, if the update is a function of its own variable alone.
int step_from(const Model& model, const Update& update, Number from) {
  const auto next = model.terms.evaluate(
      update.value, [&](VarId id) { return id == update.variable ? std::optional(from) : std::nullopt; });
  if (!next || *next == from) return 0;
  return *next > from ? 1 : -1;
}

void add_clocks(const Model& model, const Transition& transition, std::vector<Clock>& clocks) {
  for (const Update& update : transition.updates) {
    if (!is_number(model, update.variable) || model.terms.constant_value(update.value)) continue;
    const Bounds bounds = model.bounds[update.variable];
    const Number middle = (bounds.low + bounds.high) / 2;
    int direction = step_from(model, update, middle);
    if (direction == 0) direction = step_from(model, update, middle + 1);
    if (direction != 0 && std::ranges::count(clocks, update.variable, &Clock::variable) == 0)
      clocks.push_back({update.variable, direction});
  }
}

void describe(const Model& model, const std::vector<const Transition*>& transitions, Clock& clock) {
  const World& world = *model.world;
  for (const Transition* transition : transitions) {
    for (const Update& update : transition->updates) {
      if (update.variable == clock.variable)
        clock.goes_round = clock.goes_round || step_from(model, update, model.last_count(clock)) != 0;
      if (update.variable == world.player.place) clock.is_deadline = true;
    }
  }
  clock.is_deadline = clock.is_deadline && !clock.goes_round;
  for (const Item& item : world.items) {
    const Update put_out{item.field(Field::lit), TermId::no};
    const auto puts_it_out = [&](const Transition* one) {
      return std::ranges::binary_search(one->updates, put_out);
    };
    if (std::ranges::any_of(transitions, puts_it_out)) clock.lights.push_back(put_out.variable);
  }
}

}  // namespace

void put_back(const Model& model, const Clock& clock, State& state) {
  for (const VarId light : clock.lights) {
    if (state.values[clock.variable] == model.last_count(clock)) state.values[light] = 1;
  }
  state.values[clock.variable] = static_cast<Value>(model.first_count(clock));
}

void find_clocks(Model& model) {
  std::vector<std::vector<const Transition*>> by_block(model.blocks.size());
  for (const Transition& transition : model.transitions) {
    if (const int block = model.phases[transition.from].block; block >= 0)
      by_block[block].push_back(&transition);
  }
  for (std::size_t index = 0; index < by_block.size(); ++index) {
    std::vector<Clock>& clocks = model.blocks[index].clocks;
    for (const Transition* transition : by_block[index]) {
      if (only_counts(model, *transition)) add_clocks(model, *transition, clocks);
    }
    for (Clock& clock : clocks) describe(model, by_block[index], clock);
  }
}

}  // namespace faden::check
