#include "check/ratchet/guided/features.hpp"

#include <bit>

#include "check/usage.hpp"

namespace faden::check::ratchet {
namespace {

constexpr Number few_values = 8;

Feature feature_of(VarId variable, Number value) {
  return Feature{static_cast<unsigned>(variable)} << 32U | static_cast<Feature>(value);
}

}  // namespace

Features::Features(const World& world, const Relaxation& relaxation) : world_(world) {
  const Table<VarId, bool> relevant = relevant_variables(world);
  for (const VarId id : world.variables.ids()) {
    const Variable& variable = world.variables[id];
    if (!relevant[id] || variable.low == variable.high || id == world.player.place || id == world.player.here)
      continue;
    if (variable.type == VarType::location)
      item_locations_.push_back(id);
    else if (variable.type == VarType::truth || Number{variable.high} - variable.low < few_values)
      flags_.push_back(id);
    else
      numbers_.push_back(id);
  }
  for (const Stmt& stmt : world.code.stmts) {
    if (stmt.op != Do::set_field || Field{stmt.subject} != Field::location) continue;
    const Expr& item = world.code[stmt.b];
    const Expr& to = world.code[stmt.a];
    if (item.op == Op::constant && to.op == Op::constant && is_item(world, item.value) &&
        !is_in_hands(static_cast<Location>(to.value)))
      staged_.emplace(world.items[static_cast<ItemId>(item.value)].field(Field::location), to.value);
  }
  for (const Location at : IdRange<Location>{location_count(world)})
    is_in_play_.add(static_cast<char>(place_at(world, at) ? relaxation.may_take(world.player.here, number(at))
                                                          : at != Location::nowhere));
}

void Features::sketch(const State& state, Sketch& sketch) const {
  const Location here = here_of(world_, state);
  sketch.spot = combined(combined(0, number(place_of(world_, state))), number(here));
  sketch.plot.clear();
  sketch.logistics.assign(1, 0);
  for (const VarId id : flags_)
    sketch.plot.push_back(feature_of(id, Number{state.values[id]} - world_.variables[id].low));
  for (const VarId id : numbers_) {
    const Variable& variable = world_.variables[id];
    const auto offset = static_cast<std::uint64_t>(Number{state.values[id]} - variable.low);
    const bool is_exact = variable.type != VarType::number || offset < few_values;
    sketch.logistics.push_back(
        feature_of(id, static_cast<Number>(is_exact ? offset : few_values + std::bit_width(offset))));
  }
  for (const VarId id : item_locations_) {
    const Location at{state.values[id]};
    const Number in_play = staged_.contains({id, number(at)}) ? number(at) : 1;
    sketch.plot.push_back(feature_of(id, is_in_play_[at] == 0 ? 0 : in_play));
    if (at == here || (at != Location::nowhere && at < location_of(world_, PlaceId{0})))
      sketch.logistics.push_back(feature_of(id, number(at)));
  }
}

}  // namespace faden::check::ratchet
