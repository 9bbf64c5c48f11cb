#include "check/ratchet/assurance.hpp"
#include "check/ratchet/regressions.hpp"
#include "check/ratchet/ruled_out.hpp"
#include "check/ratchet/symbolic/order.hpp"
#include "check/ratchet/symbolic/queries.hpp"

namespace faden::check::ratchet {
namespace {

// Tells the space where the relaxation says that each item can be, and which places a variable can hold.
void narrow(Space& space, const Relaxation& relaxation) {
  const World& world = space.world;
  for (int level = 0; level < space.diagrams.levels(); ++level) {
    const Variable& variable = world.variables[space.variables[level]];
    if (variable.type != VarType::location && variable.type != VarType::place) continue;
    for (Value value = variable.low; value <= variable.high; ++value) {
      if (relaxation.may_take(space.variables[level], value)) space.possible_values[level].push_back(value);
    }
  }
  symbolic::Assumptions& assumptions = space.assumptions;
  for (const ItemId item : world.items.ids()) {
    for (const ItemId holder : world.items.ids()) {
      if (!relaxation.may_take(world.items[item].field(Field::location), number(location_of(holder))))
        continue;
      assumptions.new_holders.insert(holder);
      assumptions.nested.insert(item);
    }
  }
  assumptions.holders.assign(assumptions.new_holders.begin(), assumptions.new_holders.end());
}

void run_regressions(Atlas& atlas, const std::vector<Zone>& zones, Envelope& envelope, const Sets& outline,
                     const Plan& plan, Assurance& assurance) {
  const Stages stages(atlas, outline, plan.gains);
  std::vector<int> frame = levels_of(atlas.space(), plan.frame);
  frame.insert(frame.end(), stages.levels().begin(), stages.levels().end());
  Refuter refuter(atlas, envelope, std::move(frame));
  Tactician tactician(atlas, zones, stages, plan);
  Regressions regressions(atlas, outline, stages, tactician, refuter);
  regressions.unburden();
  for (const bool is_thorough : {false, true}) regressions.advance(is_thorough);
  assurance.can_always_win = regressions.are_done();
  if (!assurance.can_always_win) assurance.leads = regressions.leads();
}

}  // namespace

Assurance assure(const World& world, const Question& question, const Starts& starts,
                 const Relaxation& relaxation, const Path& win, Budget& budget) {
  Assurance assurance{.has_no_witness = std::vector<bool>(world.claims.size())};
  const symbolic::PlayOrder order = symbolic::play_order(world);
  if (!starts.are_all || !relaxation.is_whole() || order.variables.size() > symbolic::most_levels)
    return assurance;
  const Plan plan = plan_from(world, question, relaxation, win, order.variables);
  std::optional<Atlas> atlas;
  const auto keep_going = [&] {
    const symbolic::Diagrams& diagrams = atlas->space().diagrams;
    return budget.allows(
        {"ratchet", static_cast<std::int64_t>(diagrams.nodes()), "nodes", diagrams.bytes() + atlas->bytes()});
  };
  Space space = symbolic::make_space(world, plan.order, question.forced_face,
                                     symbolic::first_assumptions(world, blank_state(world)), keep_going);
  narrow(space, relaxation);
  atlas.emplace(space);
  std::vector<Envelope::Start> first;
  first.reserve(starts.states.size());
  for (const State& state : starts.states) {
    first.emplace_back(atlas->chart_from(symbolic::position_of(world, state)),
                       symbolic::set_of(space.diagrams, symbolic::point_of(space, state)));
  }
  if (space.diagrams.is_spent()) return assurance;

  const std::vector<Zone> zones = find_zones(*atlas);
  Envelope envelope(*atlas, zones, std::move(first), order.ranks);
  const Sets outline = envelope.over(levels_of(space, plan.outline), Sets(atlas->size(), Set::all));
  assurance.has_no_loops = !starts.may_loop && has_no_loops(*atlas, outline);
  for (std::size_t claim = 0; claim < world.claims.size(); ++claim)
    assurance.has_no_witness[claim] = has_no_witness(*atlas, outline, world.claims[claim]);
  assurance.losing_choices = losing_choices(*atlas, outline);
  run_regressions(*atlas, zones, envelope, outline, plan, assurance);
  return assurance;
}

}  // namespace faden::check::ratchet
