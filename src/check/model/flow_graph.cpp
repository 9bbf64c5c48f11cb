#include "check/model/flow_graph.hpp"

#include <ranges>

#include "check/usage.hpp"

namespace faden::check {

FlowGraph::FlowGraph(const World& world, const Table<VarId, bool>& relevant)
    : world_(world), relevant_(relevant), effects_(world.code.stmts.size()) {
  steps_.add({});
  for (std::size_t index = 0; index < world.turn_blocks.size(); ++index)
    block_indices_[world.turn_blocks[index].program] = index;
  for (const Place& place : world.places) read_on_arrival_ |= effects_of(place.arrival).reads;
  // A jump leaves all `let`s behind.
  read_on_arrival_ &= (1U << static_cast<unsigned>(Local::first_let)) - 1;
}

bool FlowGraph::is_too_large() const {
  constexpr int most_steps = 1'000'000;
  return steps_.size() > most_steps;
}

StepId FlowGraph::arrival(PlaceId place, StepId after) {
  return lower(world_.places[place].arrival, after, {after, after, after, after});
}

Locals FlowGraph::reads_of(ExprId id) const {
  Locals locals;
  for_each_operand(world_.code, id, [&](const Expr& expr) {
    if (expr.op == Op::local) locals.set(expr.value);
  });
  return locals;
}

const FlowGraph::Effects& FlowGraph::effects_of(StmtId id) {
  if (effects_[id]) return *effects_[id];
  const Stmt& stmt = world_.code[id];
  Effects effects;
  switch (stmt.op) {
    case Do::narrate:
    case Do::tell: return effects_[id].emplace(effects);
    case Do::assign: effects.changes = relevant_[VarId{stmt.subject}]; break;
    case Do::set_field: effects.changes = true; break;
    case Do::jump: effects.changes = effects.jumps = true; break;
    case Do::bind:
    case Do::leave: effects.steers = true; break;
    case Do::site: effects.has_sites = true; break;
    case Do::sequence:
    case Do::branch:
    case Do::select:
    case Do::block:
    case Do::travel: break;
  }
  effects.reads = reads_of(stmt.a) | reads_of(stmt.b);
  const auto include = [&](StmtId part) {
    if (part == StmtId::nothing) return;
    const Effects& inner = effects_of(part);
    effects = {effects.changes || inner.changes, effects.jumps || inner.jumps, effects.steers || inner.steers,
               effects.has_sites || inner.has_sites, effects.reads | inner.reads};
  };
  include(stmt.body);
  include(stmt.otherwise);
  for (const Case& part : stmt.cases) include(part.body);
  return effects_[id].emplace(effects);
}

StepId FlowGraph::add(Step step) {
  const Stmt& stmt = world_.code[step.stmt];
  step.live = steps_[step.next].live;
  for (const StepId arm : step.arms) step.live |= steps_[arm].live;
  if (step.kind == Step::Kind::bind) step.live.reset(stmt.subject);
  if (step.kind == Step::Kind::jump) step.live |= read_on_arrival_;
  step.live |=
      step.kind == Step::Kind::inspect ? effects_of(step.stmt).reads : reads_of(stmt.a) | reads_of(stmt.b);
  return steps_.add(std::move(step));
}

StepId FlowGraph::pause_before(StepId next) {
  const bool has_pause = next == StepId::end || steps_[next].kind == Step::Kind::pause;
  return has_pause ? next : add({Step::Kind::pause, {}, next});
}

StepId FlowGraph::lower(StmtId id, StepId next, const Exits& exits) {
  if (id == StmtId::nothing || is_too_large()) return next;
  const std::tuple key(id, next, exits);
  if (const auto known = lowered_.find(key); known != lowered_.end()) return known->second;
  const bool is_turn = id == world_.end_of_turn;
  is_in_turn_ = is_in_turn_ || is_turn;
  const auto block = block_indices_.find(id);
  const bool is_block = is_in_turn_ && block != block_indices_.end() && effects_of(id).changes;
  if (is_block) next = pause_before(next);
  StepId first = lower_statement(id, next, exits);
  if (is_block || is_turn) first = pause_before(first);
  if (is_block) turn_blocks[block->second] = {first, next};
  is_in_turn_ = is_in_turn_ && !is_turn;
  return lowered_[key] = first;
}

StepId FlowGraph::lower_statement(StmtId id, StepId next, const Exits& exits) {
  using enum Step::Kind;
  const Stmt& stmt = world_.code[id];
  if (const Effects& effects = effects_of(id); !effects.changes && !effects.steers)
    return effects.has_sites ? add({inspect, id, next}) : next;
  switch (stmt.op) {
    case Do::sequence:
      for (const Case& part : std::views::reverse(stmt.cases)) next = lower(part.body, next, exits);
      return next;
    case Do::branch: {
      const StepId body = lower(stmt.body, next, exits);
      const StepId otherwise = lower(stmt.otherwise, next, exits);
      return body == otherwise ? body : add({branch, id, otherwise, {body}});
    }
    case Do::select: {
      std::vector<StepId> arms;
      arms.reserve(stmt.cases.size());
      for (const Case& part : stmt.cases) arms.push_back(lower(part.body, next, exits));
      return add({select, id, lower(stmt.otherwise, next, exits), std::move(arms)});
    }
    case Do::assign: return add({assign, id, next});
    case Do::set_field: return add({set_field, id, next});
    case Do::bind: return steps_[next].live[stmt.subject] ? add({bind, id, next}) : next;
    case Do::block: {
      Exits inner = exits;
      inner[stmt.subject] = next;
      return lower(stmt.body, next, inner);
    }
    case Do::leave: return exits[stmt.subject];
    case Do::jump: return add({jump, id, exits.back()});
    case Do::travel: return lower(stmt.body, next, {next, next, next, next});
    case Do::site: return add({site, id, lower(stmt.body, next, exits)});
    case Do::narrate:
    case Do::tell: break;
  }
  return next;
}

}  // namespace faden::check
