#include "check/planner/relaxation.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <numeric>

#include "world/walkable.hpp"

namespace faden::check {
namespace {

// By transition: whether it is part of a command such as "take all", which has one for each choice of things.
std::vector<bool> wholesale_transitions(const Model& model) {
  constexpr int most_transitions = 16;
  const auto is_item = [&](const Update& update) {
    return model.item_located_by(update.variable) != Noun::none;
  };
  std::map<Action, int> counts;
  for (const Transition& transition : model.transitions) {
    if (transition.is_command() && std::ranges::count_if(transition.updates, is_item) > 1)
      ++counts[*transition.action];
  }
  std::vector<bool> is_wholesale(model.transitions.size(), true);
  std::set<Control> reached{Control::prompt, Control::opening};
  for (std::size_t known = 0; known != reached.size();) {
    known = reached.size();
    for (std::size_t index = 0; index < is_wholesale.size(); ++index) {
      const Transition& transition = model.transitions[index];
      if (!reached.contains(transition.from) ||
          (transition.action && counts[*transition.action] > most_transitions))
        continue;
      is_wholesale[index] = false;
      reached.insert(transition.to);
    }
  }
  return is_wholesale;
}

// The locations of the things that some rule wants lying in the player's room, and not in hand.
std::set<VarId> needed_on_floor(const Model& model, const std::vector<bool>& is_wholesale) {
  std::set<VarId> locations;
  for (std::size_t index = 0; index < model.transitions.size(); ++index) {
    const Transition& transition = model.transitions[index];
    for (const TermId condition : is_wholesale[index] ? Conjunction{} : transition.guard) {
      const Term& term = model.terms[condition];
      if (term.kind != Term::Kind::arithmetic || !model.is_here(term.b) ||
          model.terms[term.a].kind != Term::Kind::variable)
        continue;
      const auto location = static_cast<VarId>(model.terms[term.a].value);
      const Update* update = transition.update_of(location);
      if (update == nullptr || model.terms.constant_value(update->value) != number(Location::carried))
        locations.insert(location);
    }
  }
  return locations;
}

// The room that a command without a noun is tied to, if it also asks what is near the player.
std::optional<Location> named_room(const Model& model, const Transition& move) {
  const World& world = *model.world;
  if (!move.is_command() || move.action->noun1 != Noun::none || model.is_verb(move, Builtin::go) ||
      !std::ranges::binary_search(move.reads, world.player.here))
    return std::nullopt;
  for (const TermId condition : move.guard) {
    const Term& test = model.terms[condition];
    const std::optional<Number> place = model.terms.constant_value(test.b);
    if (test.kind == Term::Kind::arithmetic && test.value == number(Op::equal) && place &&
        model.terms[test.a].kind == Term::Kind::variable &&
        model.terms[test.a].value == number(world.player.place) &&
        world.places[static_cast<PlaceId>(*place)].kind == PlaceKind::room)
      return location_of(world, static_cast<PlaceId>(*place));
  }
  return std::nullopt;
}

}  // namespace

Relaxation::Relaxation(const Model& model, Budget limit, const Budget& whole)
    : model_(model), layout_(lay_out()), diagrams_(std::make_shared<Diagrams>(model, layout_, limit)) {
  encoder_.ignore_geometry();
  add_gate(true, {});
  for (const VarId variable : model.bounds.ids()) {
    first_facts_.add(layout_.slots[variable] == hidden ? -1 : fact_count());
    for (Number value = model.bounds[variable].low;
         first_facts_[variable] >= 0 && value <= model.bounds[variable].high; ++value) {
      meanings_.emplace_back(variable, value);
      add_gate(false, {});
    }
  }
  const std::vector<bool> is_wholesale = wholesale_transitions(model);
  needed_on_floor_ = needed_on_floor(model, is_wholesale);
  for (std::size_t index = 0; index < model.transitions.size(); ++index) {
    add(model.transitions[index], is_wholesale[index]);
    if (forest_.is_spent() || !limit.allows_bytes(bytes())) return;
  }
  whole_ = wiring(false);
  brief_ = wiring(true);
  marks_ = Table<Gate, Mark>(inputs_.size());
  is_whole_ = true;
  diagrams_->budget = whole;
  set_gates_ = {};
  range_gates_ = {};
  value_gates_ = {};
}

std::size_t Relaxation::bytes() const {
  constexpr std::size_t bytes_per_gate = 120;
  return forest_.bytes() + static_cast<std::size_t>(inputs_.size()) * bytes_per_gate;
}

Layout Relaxation::lay_out() const {
  // Each value is a gate that every exploration visits.
  constexpr Number most_numbers = 1100;
  Layout layout(model_);
  // From the leaves upward: once the room is known, each bag is simply here or not, and then each lid counts.
  const World& world = *model_.world;
  Table<VarId, int> tiers(model_.bounds.size(), has_walkable_place(world) ? 4 : 0);
  std::vector<VarId> variables;
  for (const VarId variable : tiers.ids()) {
    variables.push_back(variable);
    if (model_.is_bookkeeping(variable)) tiers[variable] = 5;
  }
  for (const ItemId id : world.items.ids()) {
    const Item& item = world.items[id];
    tiers[item.field(Field::open)] = tiers[item.field(Field::lit)] = 0;
    if (model_.is_holder[id]) tiers[item.field(Field::location)] = model_.can_be_held[id] ? 1 : 0;
    if (model_.gives_light(id)) tiers[item.field(Field::location)] = 2;
  }
  std::ranges::stable_sort(variables, {}, [&](VarId variable) { return tiers[variable]; });
  for (const VarId variable : variables) {
    const bool is_number =
        !model_.is_bookkeeping(variable) && model_.world->variables[variable].type == VarType::number;
    const bool is_long =
        is_number && model_.bounds[variable].high - model_.bounds[variable].low > most_numbers;
    if (!is_long && (variable != model_.held || model_.world->carry)) layout.add(model_, variable);
  }
  return layout;
}

Fact Relaxation::fact(VarId variable, Number value) const {
  if (first_facts_[variable] < 0) return Fact::none;
  return static_cast<Fact>(first_facts_[variable] + value - model_.bounds[variable].low);
}

// The conditions on where things are make one set, so that they all mean the same room.
std::vector<Node> Relaxation::sets_of(const Conjunction& conditions) {
  constexpr std::size_t most_nodes = 20'000;
  constexpr int most_things = 10;  // a test of more may have no small diagram
  const VarId here = model_.world->player.here;
  std::vector<Node> sets{Node::all};
  for (const TermId condition : conditions) {
    const std::vector<VarId> reads = model_.terms.reads({&condition, 1});
    const auto is_thing = [&](VarId id) {
      const ItemId item = model_.item_located_by(id);
      return item != Noun::none && !model_.is_holder[item] && model_.is_variable(id);
    };
    if (model_.terms[condition].kind != Term::Kind::arithmetic &&
        std::ranges::count_if(reads, is_thing) > most_things)
      continue;
    const Node set = encoder_.may_hold(condition);
    const bool is_about_place = std::ranges::any_of(reads, [&](VarId id) {
      return model_.is_bookkeeping(id) ||
             (model_.is_variable(here) && model_.item_located_by(id) != Noun::none);
    });
    const bool joins = (is_about_place || reads.size() == 1) && forest_.has_at_most(set, most_nodes);
    const Node joined = joins ? forest_.intersect(sets.front(), set) : Node::all;
    if (joins && forest_.has_at_most(joined, most_nodes))
      sets.front() = joined;
    else
      sets.push_back(set);
  }
  return sets;
}

std::vector<Predicate> Relaxation::predicates(const Conjunction& conditions) {
  const std::scoped_lock lock(diagrams_->mutex);
  std::vector<Predicate> predicates;
  for (const Node set : sets_of(conditions)) predicates.push_back(encoder_.predicate(set));
  return forest_.is_spent() ? std::vector<Predicate>{} : predicates;
}

Relaxation::Gate Relaxation::add_gate(bool needs_all, std::vector<Gate> inputs) {
  needs_all_.add(static_cast<char>(needs_all));
  return inputs_.add(std::move(inputs));
}

Relaxation::Gate Relaxation::gate_of(VarId variable, int begin, int end) {
  if (end - begin == 1) return gate_of(Fact{first_facts_[variable] + begin});
  if (const auto known = range_gates_.find({variable, begin, end}); known != range_gates_.end())
    return known->second;
  // Halves at a round number, so that ranges share their parts.
  const int middle =
      static_cast<int>((end - 1U) & ~(std::bit_floor(static_cast<unsigned>(begin ^ (end - 1))) - 1));
  const Gate gate = add_gate(false, {gate_of(variable, begin, middle), gate_of(variable, middle, end)});
  return range_gates_[{variable, begin, end}] = gate;
}

Relaxation::Gate Relaxation::gate_of(Node set) {
  if (set == Node::all) return Gate::always;
  if (const auto known = set_gates_.find(set); known != set_gates_.end()) return known->second;
  std::vector<Gate> options;
  if (set != Node::empty) {
    const VarId variable = *encoder_.variable_in(forest_.slot_of(set));
    // What is in hand serves in every room, and needs no gate in each.
    const Node anywhere = variable == model_.world->player.here
                              ? forest_.for_all(set, forest_.slot_list({forest_.slot_of(set)}))
                              : Node::empty;
    if (anywhere != Node::empty) {
      const Gate gate = add_gate(false, {gate_of(anywhere), gate_of(forest_.subtract(set, anywhere))});
      return set_gates_[set] = gate;
    }
    std::map<Node, std::vector<Gate>> ranges;
    int begin = 0;
    for (const Edge& edge : forest_.edges(set, forest_.level_of(set))) {
      if (edge.child != Node::empty) ranges[edge.child].push_back(gate_of(variable, begin, edge.end));
      begin = edge.end;
    }
    for (auto& [child, gates] : ranges) {
      const Gate values = gates.size() == 1 ? gates.front() : add_gate(false, std::move(gates));
      const Gate rest = gate_of(child);
      const bool is_common = model_.is_bookkeeping(variable);
      options.push_back(child == Node::all
                            ? values
                            : add_gate(true, {is_common ? rest : values, is_common ? values : rest}));
    }
  }
  const Gate gate = options.size() == 1 ? options.front() : add_gate(false, std::move(options));
  return set_gates_[set] = gate;
}

// No plan needs full hands, or a thing put down where no rule looks for it.
bool Relaxation::is_of_use(const Transition& move, VarId variable, Number value) const {
  const bool puts_down = model_.only_puts_down(move);
  if (variable == model_.held)
    return puts_down && !model_.is_verb(move, Builtin::put) && value < model_.world->carry &&
           value + 2 >= model_.world->carry;
  const ItemId item = model_.item_located_by(variable);
  if (puts_down && item != Noun::none)
    return model_.tested_locations[item].contains(static_cast<Location>(value)) ||
           needed_on_floor_.contains(variable);
  return !puts_down;
}

Relaxation::Gate Relaxation::gate_of_guard(const Transition& move, const std::vector<Node>& sets) {
  const auto all_hold = [&](Node within) {
    std::vector<Gate> conditions;
    conditions.reserve(sets.size());
    for (const Node set : sets) conditions.push_back(gate_of(forest_.intersect(set, within)));
    return add_gate(true, std::move(conditions));
  };
  const Gate anywhere = all_hold(Node::all);
  const std::optional<Location> room = named_room(model_, move);
  if (!room) return anywhere;
  // Else a plan would take the player to be in that room, and also with each thing that is asked for.
  roundabout_.insert(anywhere);
  return add_gate(false, {all_hold(encoder_.is(model_.world->player.here, number(*room))), anywhere});
}

void Relaxation::add(const Transition& move, bool is_roundabout) {
  const std::vector<Node> sets = sets_of(move.guard);
  if (std::ranges::count(sets, Node::empty) > 0) return;
  const Gate enabled = gate_of_guard(move, sets);
  if (move.action) actions_[enabled] = *move.action;
  if (is_roundabout) roundabout_.insert(enabled);
  for (const Update& update : move.updates) {
    const Bounds bounds = model_.bounds[update.variable];
    if (first_facts_[update.variable] < 0) continue;
    const Node function = encoder_.function(update.value);
    const auto [entry, is_new] = value_gates_.try_emplace(function);
    const bool is_known = encoder_.where(function, bounds.high + 1) == Node::empty;
    if (is_new) {
      for (const Number value : encoder_.values_of(function))
        entry->second.emplace_back(value, gate_of(encoder_.where(function, value)));
    }
    for (const auto& [value, condition] : entry->second) {
      if (value < bounds.low || value > bounds.high) continue;
      const bool is_idle = is_roundabout || !is_of_use(move, update.variable, value);
      const Gate effect =
          condition == Gate::always && !is_idle ? enabled : add_gate(true, {enabled, condition});
      if (is_idle) roundabout_.insert(effect);
      inputs_[gate_of(fact(update.variable, value))].push_back(effect);
    }
    for (Number value = bounds.low; !is_known && value <= bounds.high; ++value)
      inputs_[gate_of(fact(update.variable, value))].push_back(enabled);
  }
}

// Of the gates that bear on some fact.
Relaxation::Wiring Relaxation::wiring(bool is_brief) const {
  std::vector<std::pair<Gate, Gate>> wires;
  Table<Gate, bool> is_used(inputs_.size());
  const auto wire = [&](Gate gate) {
    for (const Gate& input : inputs_[gate]) {
      if (is_brief && roundabout_.contains(input)) continue;
      is_used[input] = true;
      if (needs_all_[gate] == 0 || &input == inputs_[gate].data()) wires.emplace_back(input, gate);
    }
  };
  for (int fact = 0; fact < fact_count(); ++fact) wire(gate_of(Fact{fact}));
  // Any other gate has only earlier ones as inputs.
  for (int index = inputs_.size() - 1; index > fact_count(); --index) {
    if (is_used[Gate{index}]) wire(Gate{index});
  }
  std::ranges::sort(wires);
  Wiring wiring{std::vector<int>(inputs_.size() + 1), {}};
  for (const auto& [input, output] : wires) {
    ++wiring.first_outputs[number(input) + 1];
    wiring.outputs.push_back(output);
  }
  std::partial_sum(wiring.first_outputs.begin(), wiring.first_outputs.end(), wiring.first_outputs.begin());
  return wiring;
}

// An "and" is looked at when its first input comes on, which for most is never, and then waits for one other
// at a time.
void Relaxation::pass_on(Gate from, Gate to, int depth) {
  Mark& mark = marks_[to];
  if (mark.is_on_in == exploration_) return;
  if (number(to) <= fact_count()) {
    std::uint16_t& layer = layers_[number(to) - 1];
    if (layer != never) return;
    layer = static_cast<std::uint16_t>(std::min(depth + 1, never - 1));
    mark.cause = from;
    next_.push_back(to);
    return;
  }
  for (const Gate input : needs_all_[to] != 0 ? std::span(inputs_[to]) : std::span<Gate>()) {
    Mark& other = marks_[input];
    if (other.is_on_in == exploration_) continue;
    mark.next_waiting = other.is_awaited_in == exploration_ ? other.first_waiting : Gate::always;
    other.first_waiting = to;
    other.is_awaited_in = exploration_;
    return;
  }
  mark.is_on_in = exploration_;
  mark.cause = from;
  layer_.push_back(to);
}

const Relaxation::Layers& Relaxation::explore(const Values& values, Random& random, bool is_brief) {
  const auto& [first_outputs, outputs] = is_brief ? brief_ : whole_;
  ++exploration_;
  layers_.assign(meanings_.size(), never);
  next_.assign(1, Gate::always);
  for (const VarId variable : first_facts_.ids()) {
    if (first_facts_[variable] >= 0) pass_on(Gate::always, gate_of(fact(variable, values[variable])), -1);
  }
  for (int depth = 0; !next_.empty(); ++depth) {
    layer_.swap(next_);
    next_.clear();
    random.shuffle(layer_);
    for (const Gate gate : layer_) marks_[gate].is_on_in = exploration_;
    for (std::size_t done = 0; done < layer_.size();) {
      const Gate gate = layer_[done++];
      for (int edge = first_outputs[number(gate)]; edge < first_outputs[number(gate) + 1]; ++edge)
        pass_on(gate, outputs[edge], depth);
      Gate waiting = marks_[gate].is_awaited_in == exploration_ ? marks_[gate].first_waiting : Gate::always;
      while (waiting != Gate::always) {
        const Gate next = marks_[waiting].next_waiting;
        pass_on(gate, waiting, depth);
        waiting = next;
      }
      work_ += first_outputs[number(gate) + 1] - first_outputs[number(gate)] + 1;
    }
  }
  return layers_;
}

std::optional<Relaxation::Nearest> Relaxation::nearest(const Predicate& predicate,
                                                       const Layers& layers) const {
  struct Best {
    int cost = INT_MAX;
    Fact fact = Fact::none;
    int next = Predicate::accept;
  };
  std::vector<Best> bests;
  bests.reserve(predicate.nodes.size());
  for (const std::vector<Predicate::Test>& tests : predicate.nodes) {
    Best best;
    for (const Predicate::Test& test : tests) {
      const int rest = test.next == Predicate::accept ? 0 : bests[test.next].cost;
      if (rest >= best.cost) continue;
      const Fact first = fact(test.variable, test.values.low);
      if (first == Fact::none) {
        best = {rest, Fact::none, test.next};
        continue;
      }
      const auto values = std::span(layers).subspan(number(first), test.values.high - test.values.low + 1);
      const auto earliest = std::ranges::min_element(values);
      if (*earliest != never && rest + *earliest < best.cost)
        best = {rest + *earliest, static_cast<Fact>(number(first) + (earliest - values.begin())), test.next};
    }
    bests.push_back(best);
  }
  if (!bests.empty() && bests.back().cost == INT_MAX) return std::nullopt;
  Nearest result{bests.empty() ? 0 : bests.back().cost};
  for (int node = static_cast<int>(bests.size()) - 1; node != Predicate::accept; node = bests[node].next) {
    if (bests[node].fact != Fact::none) result.facts.push_back(bests[node].fact);
  }
  return result;
}

std::optional<std::pair<const Way*, Relaxation::Nearest>> Relaxation::nearest(const Target& target,
                                                                              const Layers& layers) const {
  std::optional<std::pair<const Way*, Nearest>> best;
  for (const Way& way : target) {
    Nearest sum;
    const bool is_possible = std::ranges::all_of(way.predicates, [&](const Predicate& predicate) {
      const std::optional<Nearest> part = nearest(predicate, layers);
      if (!part) return false;
      sum.cost += part->cost;
      sum.facts.insert(sum.facts.end(), part->facts.begin(), part->facts.end());
      return true;
    });
    if (is_possible && (!best || sum.cost < best->second.cost)) best.emplace(&way, std::move(sum));
  }
  return best;
}

std::optional<int> Relaxation::distance(const Target& target, const Layers& layers) const {
  const auto best = nearest(target, layers);
  return best ? std::optional(best->second.cost) : std::nullopt;
}

// Visits the gates that turned these on, up to the facts that held at first. `visit` gives false to stop at
// one.
template <class Visit>
void Relaxation::trace_back(std::vector<Gate> open, Visit visit) const {
  std::vector<bool> is_seen(inputs_.size());
  while (!open.empty()) {
    const Gate gate = open.back();
    open.pop_back();
    const Fact fact = number(gate) <= fact_count() ? Fact{number(gate) - 1} : Fact::none;
    if (gate == Gate::always || is_seen[number(gate)] || (fact != Fact::none && layers_[number(fact)] == 0))
      continue;
    is_seen[number(gate)] = true;
    if (!visit(gate, fact)) continue;
    if (needs_all_[gate] != 0)
      open.insert(open.end(), inputs_[gate].begin(), inputs_[gate].end());
    else
      open.push_back(marks_[gate].cause);
  }
}

std::optional<Relaxation::Plan> Relaxation::plan(const Target& target) {
  const auto best = nearest(target, layers_);
  if (!best) return std::nullopt;
  Plan plan;
  if (best->first->action) plan.actions.push_back(*best->first->action);
  std::vector<Gate> goals;
  for (const Fact fact : best->second.facts) goals.push_back(gate_of(fact));
  trace_back(std::move(goals), [&](Gate gate, Fact fact) {
    if (fact != Fact::none) plan.facts.push_back(fact);
    if (const auto action = actions_.find(gate); action != actions_.end())
      plan.actions.push_back(action->second);
    return true;
  });
  std::ranges::sort(plan.facts);
  std::ranges::sort(plan.actions);
  plan.actions.erase(std::ranges::unique(plan.actions).begin(), plan.actions.end());
  return plan;
}

CausalGraph Relaxation::causal_graph(const Values& values) {
  if (!is_whole_) return {};
  Random random;
  explore(values, random);
  std::vector<int> facts(meanings_.size());
  std::iota(facts.begin(), facts.end(), 0);
  std::ranges::stable_sort(facts, {}, [&](int fact) { return layers_[fact]; });
  CausalGraph graph;
  Table<VarId, bool> has_changed(model_.bounds.size());
  for (const int first : facts) {
    const VarId variable = meanings_[first].first;
    if (layers_[first] == 0 || layers_[first] == never || has_changed[variable] ||
        model_.is_bookkeeping(variable))
      continue;
    has_changed[variable] = true;
    std::vector<VarId> parents;
    trace_back({marks_[gate_of(Fact{first})].cause}, [&](Gate, Fact fact) {
      if (fact == Fact::none || model_.is_bookkeeping(meaning(fact).first)) return true;
      parents.push_back(meaning(fact).first);
      return false;
    });
    graph.push_back({variable, std::move(parents)});
  }
  return graph;
}

}  // namespace faden::check
