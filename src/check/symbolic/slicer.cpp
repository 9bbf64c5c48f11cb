#include "check/symbolic/slicer.hpp"

#include <algorithm>
#include <ranges>

#include "check/diagrams/saturation.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

Node states_of(const Target& target, Encoder& encoder, Forest& forest) {
  Node states = Node::empty;
  for (const Way& way : target) {
    Node part = Node::all;
    for (const Predicate& predicate : way.predicates)
      part = forest.intersect(part, encoder.may_hold(predicate));
    states = forest.unite(states, part);
  }
  return states;
}

bool is_small(const Model& model, VarId variable) {
  constexpr Number few_values = 4;
  return model.world->variables[variable].type != VarType::number ||
         model.bounds[variable].high - model.bounds[variable].low <= few_values;
}

}  // namespace

Slicer::Slicer(const Model& model, const CausalGraph& causes, Values start)
    : model_(model), order_(order_variables(model, causes)), start_(std::move(start)) {}

// A path through the slice to the target. Nothing if there is none, or if the budget ran out.
std::optional<Slicer::Trace> Slicer::search(const Target& target, const std::set<VarId>& slice,
                                            Budget& budget) {
  Layout layout(model_);
  for (const VarId variable : order_) {
    if (slice.contains(variable)) layout.add(model_, variable);
  }
  Forest forest(layout.sizes, budget, "slicing");
  Encoder encoder(model_, forest, layout.slots);
  std::vector<Node> relations;
  std::map<Node, const Transition*> transitions;
  for (const Transition& transition : model_.transitions) {
    const Node relation = forest.subtract(encoder.may_relation(transition), Node::all);
    if (relation != Node::empty && transitions.try_emplace(relation, &transition).second)
      relations.push_back(relation);
  }
  const Node reachable = Saturation(forest, relations).closure(encoder.state(start_));
  const auto reaches = [&](const Target& other) {
    return forest.intersect(reachable, states_of(other, encoder, forest)) != Node::empty || forest.is_spent();
  };
  if (on_fixed_point && !forest.is_spent()) on_fixed_point(reaches);
  if (!reaches(target)) return std::nullopt;

  // Saturation forgets how it came, so the path is found again by chaining.
  const Node wanted = states_of(target, encoder, forest);
  Saturation steps(forest, {});
  std::vector<std::pair<Node, Node>> growths;  // a relation, and the states before it added some
  Node states = encoder.state(start_);
  for (std::size_t at = 0; forest.intersect(states, wanted) == Node::empty;
       at = (at + 1) % relations.size()) {
    if (forest.is_spent()) return std::nullopt;
    const Node more = forest.unite(states, steps.closure_after(states, relations[at]));
    if (more != states) growths.emplace_back(relations[at], states);
    states = more;
  }
  Trace trace;
  states = forest.intersect(states, wanted);
  for (const auto& [relation, before] : std::views::reverse(growths)) {
    const Node earlier = forest.intersect(states, before);
    if (earlier == Node::empty) trace.push_back(transitions.at(relation));
    states =
        earlier != Node::empty ? earlier : steps.closure_after(states, inverse(forest, relation), before);
  }
  std::ranges::reverse(trace);
  return trace;
}

// Whether the trace can be followed to the target, as far as the known variables tell.
bool Slicer::follows(const Trace& trace, const Target& target, const Table<VarId, bool>& is_known,
                     std::vector<Values>* states) const {
  Table<VarId, std::optional<Number>> values;
  for (const VarId id : start_.ids())
    values.add(is_known[id] ? std::optional<Number>(start_[id]) : std::nullopt);
  const Terms::Valuation value_of = [&](VarId id) { return values[id]; };
  std::vector<std::optional<Number>> updated;
  for (const Transition* transition : trace) {
    const auto fails = [&](TermId condition) { return model_.terms.evaluate(condition, value_of) == 0; };
    if (std::ranges::any_of(transition->guard, fails)) return false;
    updated.clear();
    for (const Update& update : transition->updates)
      updated.push_back(is_known[update.variable] ? model_.terms.evaluate(update.value, value_of)
                                                  : std::nullopt);
    for (std::size_t at = 0; at < updated.size(); ++at)
      values[transition->updates[at].variable] = updated[at];
    if (states == nullptr || transition->to != Control::prompt) continue;
    states->emplace_back();
    for (const std::optional<Number>& value : values) states->back().add(static_cast<Value>(*value));
  }
  return may_hold(target, value_of);
}

// Adds a least set of variables that refutes the trace, and rather small ones.
void Slicer::refine(const Trace& trace, const Target& target, std::set<VarId>& slice) const {
  const std::set<VarId> asked = variables_of(target);
  std::set<VarId> read = asked;
  for (const Transition* transition : trace) read.insert(transition->reads.begin(), transition->reads.end());
  Table<VarId, bool> is_known(start_.size());
  for (const VarId variable : slice) is_known[variable] = true;
  std::vector<VarId> candidates;
  for (const VarId variable : read) {
    if (!is_known[variable]) candidates.push_back(variable);
    is_known[variable] = true;
  }
  // In rooms a trace skips most of the story, so its early steps are easily refuted, and to no purpose.
  std::map<VarId, std::ptrdiff_t> last_reads;
  for (std::ptrdiff_t at = 0; at < std::ssize(trace) && has_walkable_place(*model_.world); ++at) {
    constexpr std::size_t most_without_scope = 12;
    if (trace[at]->reads.size() > most_without_scope) continue;
    for (const VarId variable : trace[at]->reads) last_reads[variable] = at;
  }
  std::ranges::sort(candidates, std::greater(), [&](VarId id) {
    return std::tuple(!asked.contains(id), -last_reads[id], model_.bounds[id].high - model_.bounds[id].low);
  });
  for (const VarId variable : candidates) {
    is_known[variable] = false;
    if (!follows(trace, target, is_known)) continue;
    is_known[variable] = true;
    slice.insert(variable);
  }
}

std::optional<Target> Slicer::leading_to(const Target& target, const std::set<VarId>& slice,
                                         Budget budget) const {
  Layout layout(model_);
  for (const VarId variable : order_) {
    if (variable > model_.control) continue;
    const bool is_large = variable != model_.control && !is_small(model_, variable);
    if (!is_large || slice.contains(variable)) layout.add(model_, variable);
  }
  Forest forest(layout.sizes, budget, "slicing");
  Encoder encoder(model_, forest, layout.slots);
  std::vector<Node> relations;
  relations.reserve(model_.transitions.size());
  for (const Transition& transition : model_.transitions)
    relations.push_back(inverse(forest, encoder.may_relation(transition)));
  Node within = Node::all;
  for (const auto& [variable, places] : model_.jump_targets) {
    Node values = encoder.is(variable, start_[variable]);
    for (const Number place : places) values = forest.unite(values, encoder.is(variable, place));
    within = forest.intersect(within, values);
  }
  const Node states = Saturation(forest, relations).closure(states_of(target, encoder, forest), within);
  if (forest.is_spent()) return std::nullopt;
  return Target{{{encoder.predicate(states)}}};
}

Slicer::Answer Slicer::decide(const Target& target, std::set<VarId>& slice, Budget budget) {
  const Player& player = model_.world->player;
  slice.insert({model_.control, player.place, player.here, player.page});
  for (std::size_t size = 0; size != slice.size();) {
    size = slice.size();
    const std::optional<Trace> trace = search(target, slice, budget);
    if (budget.stop() != Stop::none) break;
    if (!trace) return {.is_unreachable = true};
    std::vector<Values> states;
    if (follows(*trace, target, Table<VarId, bool>(start_.size(), true), &states))
      return {.states = std::move(states)};
    refine(*trace, target, slice);
  }
  return {};
}

}  // namespace faden::check
