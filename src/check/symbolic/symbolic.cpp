#include "check/symbolic/symbolic.hpp"

#include <algorithm>

#include "check/outcomes.hpp"
#include "check/symbolic/observe.hpp"
#include "check/symbolic/order.hpp"
#include "check/symbolic/queries.hpp"
#include "check/symbolic/size.hpp"
#include "check/symbolic/witness.hpp"
#include "check/usage.hpp"
#include "engine/scope.hpp"

namespace faden::check::symbolic {
namespace {

// An opening that ends the story at once leaves states that no event leads to.
void observe_directly(const World& world, const State& state, const Rolls& opening, Evidence& evidence) {
  for (const ItemId item : world.items.ids()) {
    if (sees(world, state, item) || has(world, state, item)) evidence.reached_items[item] = true;
  }
  for (std::size_t index = 0; index < world.claims.size(); ++index) {
    const Claim& claim = world.claims[index];
    const bool is_witness = holds(world, state, claim.condition) != (claim.kind == ClaimKind::always);
    if (is_witness && !evidence.claim_witnesses[index]) evidence.claim_witnesses[index] = Path{opening, {}};
  }
}

void add_opening(Graph& graph, const Question& question, Budget& budget, Evidence& evidence) {
  Space& space = graph.space();
  const World& world = space.world;
  Outcomes outcomes(world, question.forced_face);
  outcomes.reached = &evidence.reached_sites;
  outcomes.keep_going = [&] { return budget.allows({"symbolic", 0, "", space.diagrams.bytes()}); };
  State state = question.from.value_or(blank_state(world));
  std::map<Position, Set> roots;
  outcomes.for_each(state, question.from ? StmtId::nothing : world.opening, {}, [&] {
    if (outcome_of(world, state)) observe_directly(world, state, outcomes.rolls(), evidence);
    for (const ItemId item : world.items.ids()) check_location(space, item, where(world, state, item));
    Set& states = roots[position_of(world, state)];
    states = space.diagrams.unite(states, set_of(space.diagrams, point_of(space, state)));
    return !space.diagrams.is_spent();
  });
  if (budget.stop() != Stop::none) space.diagrams.give_up();
  if (const auto loop = outcomes.loop(); loop && !space.diagrams.is_spent())
    evidence.loops.emplace(loop->first_jump, Path{loop->rolls, {}});
  for (const auto& [position, states] : roots) graph.add_roots(states, {position, {}});
}

void answer(Graph& graph, const Question& question, Budget& budget, Evidence& evidence) {
  const World& world = graph.space().world;
  const Diagrams& diagrams = graph.space().diagrams;
  const auto is_won = [&](const Node& node) {
    return node.key.kind == NodeKey::Kind::ending && is_goal(world, question, node.key.position.place);
  };
  add_opening(graph, question, budget, evidence);
  graph.explore([&](const Node& node) { return question.aim == Aim::win && is_won(node); });
  if (diagrams.is_spent()) return;
  const auto won = std::ranges::find_if(graph.nodes(), is_won);
  if (won != graph.nodes().end() && question.aim != Aim::coverage) {
    const Finale finale{static_cast<int>(won - graph.nodes().begin()), Set::all, won->key.position};
    const auto witness = find_witness(graph, question, {&finale, 1});
    if (witness) evidence.win = witness->path;
  }
  evidence.states = count_states(graph);
  if (question.aim == Aim::win && won != graph.nodes().end()) return;
  if (question.aim != Aim::win) observe(graph, question, evidence);
  evidence.saw_all_states = !diagrams.is_spent();
  if (question.aim != Aim::everything || diagrams.is_spent()) return;
  if (has_winning_ending(world) ? evidence.win.has_value() : has_ending(world))
    judge(graph, question, evidence);
  evidence.judged_all_states = !diagrams.is_spent();
}

}  // namespace
}  // namespace faden::check::symbolic

namespace faden::check {

Evidence search_symbolically(const World& world, const Question& question, Budget budget,
                             symbolic::Reductions reductions) {
  using namespace symbolic;
  const PlayOrder order = play_order(world);
  Assumptions assumptions = first_assumptions(world, question.from.value_or(blank_state(world)));
  assumptions.forgets = reductions.forgetting;
  while (order.variables.size() <= most_levels) {
    assumptions.holders.assign(assumptions.new_holders.begin(), assumptions.new_holders.end());
    const Diagrams* diagrams = nullptr;
    const Graph* built = nullptr;
    Space space = make_space(world, order.variables, question.forced_face, assumptions, [&] {
      return budget.allows({"symbolic", static_cast<std::int64_t>(diagrams->nodes()), "nodes",
                            diagrams->bytes() + (built != nullptr ? built->bytes() : 0)});
    });
    diagrams = &space.diagrams;
    Graph graph(space, order.ranks, reductions, budget);
    built = &graph;
    Evidence evidence(world);
    answer(graph, question, budget, evidence);
    assumptions = space.assumptions;
    if (space.must_restart) continue;
    evidence.search = "symbolic";
    evidence.stop = budget.stop();
    if (space.diagrams.is_spent())
      evidence.obstacle = space.refusal.empty() ? what_is_large(graph) : space.refusal;
    return evidence;
  }
  return Evidence(world);
}

}  // namespace faden::check
