#include "check/symbolic/stuck_passages.hpp"

#include <algorithm>
#include <ranges>

#include "check/exhaustive/exhaustive.hpp"
#include "check/symbolic/abstraction.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

constexpr int most_rounds = 12;

class PassageJudge {
 public:
  PassageJudge(Inquiry& inquiry, const Budget& budget)
      : inquiry_(inquiry),
        model_(inquiry.model),
        world_(inquiry.world),
        a_(model_, inquiry.causes, {.relaxed = Relaxed(model_.blocks.size()), .is_concrete = true},
           inquiry.start, budget),
        forest_(a_.forest) {
    for (std::size_t index = 0; index < model_.transitions.size(); ++index) {
      const Control from = model_.transitions[index].from;
      const Node places = forest_.forget(a_.preimage(Node::all, a_.relation(index)), all_but({}));
      if (from != Control::opening && places != Node::empty) by_source_[places].push_back(index);
    }
  }

  bool run() {
    if (!a_.is_exact()) return false;
    const Node at_prompt = a_.encoder.may_hold(model_.at_prompt);
    const Node has_ended = a_.place_is([](const Place& place) { return place.kind == PlaceKind::ending; });
    const Node possible = control_invariant();
    const Node suspect = forest_.subtract(forest_.subtract(forest_.intersect(at_prompt, possible), has_ended),
                                          a_.encoder.must_hold(model_.dead_ends_allowed));
    Node ends =
        forest_.intersect(forest_.intersect(has_ended, at_prompt), a_.encoder.is(world_.player.gave_up, 0));
    std::vector<Node> traps;
    for (const PlaceId place : world_.places.ids())
      traps.push_back(forest_.intersect(trapped_in(place, possible), suspect));
    // Once each trap is reported or ruled out, only cycles through several passages are left.
    for (const Node trap : traps) ends = forest_.unite(ends, trap);
    // No step leads from a possible state to another kind, so those need no way out.
    ends = forest_.unite(ends, forest_.subtract(Node::all, possible));
    const Node rest = forest_.subtract(suspect, leading_to(ends, suspect));
    for (const PlaceId place : world_.places.ids())
      traps.push_back(forest_.intersect(rest, a_.encoder.is(world_.player.place, number(place))));
    std::erase(traps, Node::empty);
    rule_out(traps);
    return !forest_.is_spent() && decide(traps) && !forest_.is_spent();
  }

 private:
  Node all_but(const std::set<int>& kept) {
    std::vector<int> slots;
    for (int slot = 0; slot < forest_.slots(); ++slot) {
      if (!kept.contains(slot) && !model_.is_bookkeeping(*a_.encoder.variable_in(slot)))
        slots.push_back(slot);
    }
    return forest_.slot_list(slots);
  }

  // The values that the place and the engine's own variables, such as those of open calls, can have together.
  Node control_invariant() {
    std::set<int> slots;
    for (const VarId id : world_.variables.ids()) {
      if (world_.variables[id].role == VarRole::system) slots.insert(a_.encoder.slot_of(id));
    }
    for (const Block& block : model_.blocks) {
      for (const Clock& clock : block.clocks) slots.erase(a_.encoder.slot_of(clock.variable));
    }
    const Node others = all_but(slots);
    std::set<Node> steps;
    for (std::size_t index = 0; index < model_.transitions.size(); ++index)
      steps.insert(forest_.normalise(forest_.forget(a_.relation(index), others)));
    return Saturation(forest_, std::vector(steps.begin(), steps.end()))
        .closure(forest_.forget(a_.first_state(), others));
  }

  Node before(Node states, Node within) {
    Node sources = Node::empty;
    for (const auto& [places, transitions] : by_source_) {
      if (forest_.intersect(places, within) == Node::empty) continue;
      for (const std::size_t index : transitions)
        sources = forest_.unite(sources, a_.preimage(states, a_.relation(index)));
    }
    return forest_.intersect(sources, within);
  }

  // The states from which the player cannot leave this passage, but by giving up.
  Node trapped_in(PlaceId place, Node possible) {
    if (world_.places[place].kind != PlaceKind::passage) return Node::empty;
    const Node inside = a_.encoder.is(world_.player.place, number(place));
    const Node outside = forest_.subtract(a_.encoder.is(world_.player.gave_up, 0), inside);
    const Node leaving = before(outside, forest_.intersect(inside, possible));
    const Node left = forest_.subtract(forest_.intersect(inside, possible), leaving);
    return forest_.subtract(left, a_.leading_to(before(leaving, left), left));
  }

  // The fixed point, with only what holds whatever the variables outside these slots are.
  Node leading_to(Node states, const std::set<int>& slots) {
    const Node others = all_but(slots);
    for (Node known = Node::empty; known != states && !forest_.is_spent();) {
      known = states;
      for (const auto& [places, transitions] : std::views::reverse(by_source_)) {
        const Node open = forest_.subtract(places, states);
        if (open == Node::empty) continue;
        const Node unable = forest_.subtract(open, before(states, places));
        states = forest_.unite(states, forest_.subtract(places, forest_.forget(unable, others)));
      }
    }
    return states;
  }

  // Exact sets would tell every way of losing early. So it looks at as few variables as will do: the one that
  // settles most, such as a count of weeks, or else all that keep it from going on.
  Node leading_to(Node ends, Node needed) {
    std::set<int> slots;
    const auto open_places = [&](Node states) {
      return forest_.state_count(forest_.forget(forest_.subtract(needed, states), all_but({})));
    };
    for (Node states = leading_to(ends, slots);;) {
      const Node frontier = forest_.subtract(before(states, Node::all), states);
      if (frontier == Node::empty || forest_.subtract(needed, states) == Node::empty || forest_.is_spent())
        return states;
      const std::vector<bool> is_read = forest_.support(frontier);
      std::set<int> wider = slots;
      std::optional<std::pair<int, Node>> best;
      for (int slot = 0; slot < forest_.slots(); ++slot) {
        if (!is_read[slot] || !wider.insert(slot).second ||
            model_.is_bookkeeping(*a_.encoder.variable_in(slot)))
          continue;
        std::set<int> tried = slots;
        tried.insert(slot);
        const Node more = leading_to(states, tried);
        if (open_places(more) < open_places(best ? best->second : states)) best.emplace(slot, more);
      }
      if (best) slots.insert(best->first);
      if (!best) slots = wider;
      states = best ? best->second : leading_to(states, slots);
    }
  }

  // Most traps are states that make no sense, and one small slice shows that of them all.
  void rule_out(std::vector<Node>& traps) {
    inquiry_.slicer.on_fixed_point = [&](const std::function<bool(const Target&)>& reaches) {
      std::erase_if(traps, [&](Node trap) { return !reaches(a_.target(trap)); });
    };
    Node all = Node::empty;
    for (const Node trap : traps) all = forest_.unite(all, trap);
    std::set<VarId> slice;
    if (all != Node::empty) inquiry_.slicer.decide(a_.target(all), slice, a_.budget.share(0.1, 1));
    inquiry_.slicer.on_fixed_point = nullptr;
  }

  bool decide(const std::vector<Node>& traps) {
    std::map<Node, Inquiry::Attempts> open;
    bool has_all = true;
    for (const Node trap : traps) open[trap];
    for (int round = 0; round < most_rounds && !open.empty() && a_.budget.has_time(); ++round) {
      for (auto entry = open.begin(); entry != open.end();) {
        const Target target = a_.target(entry->first);
        const Goal goal{target, [&](const State&, const Move*, const State& after) {
                          return holds(target, values_of(model_, after));
                        }};
        const std::optional<Path> path = inquiry_.attempt(goal, entry->second, a_.budget, true);
        if (path && !report(inquiry_.shortened(*path, goal, a_.budget), entry->first)) has_all = false;
        entry = path || entry->second.is_unreachable ? open.erase(entry) : std::next(entry);
      }
    }
    return has_all && open.empty();
  }

  std::optional<bool> can_win(const State& state) {
    constexpr std::size_t few_states = 3000;
    const Question question{Aim::win, state, {}, inquiry_.question.forced_face};
    const Goal goal = inquiry_.planner.goal_of_winning();
    if (!inquiry_.planner.may_reach(goal.target, state)) return false;
    const Evidence evidence = search_exhaustively(world_, question, a_.budget, few_states);
    if (evidence.win || evidence.has_no_win) return evidence.win.has_value();
    return inquiry_.planner.find_from(state, goal, 30, a_.budget) ? std::optional(true) : std::nullopt;
  }

  // Goes back along the path for as long as the story is known to be lost.
  void add_fatal_move(Path path) {
    std::vector<State> states;
    replay(world_, inquiry_.question, path,
           [&](const State& state, const Move&) { states.push_back(state); });
    while (has_winning_ending(world_) && !states.empty() && can_win(states.back()) == false)
      states.pop_back();
    path.moves.resize(states.size());
    const FatalMove fatal = states.empty() ? FatalMove{world_.start, FatalMove::Cause::opening}
                                           : FatalMove{shown_place(world_, states.back()),
                                                       FatalMove::Cause::action, path.moves.back().action};
    inquiry_.add_fatal_move(fatal, std::move(path));
  }

  void learn_a_way_to_each_win(Budget& budget) {
    for (const PlaceId ending : world_.places.ids()) {
      if (world_.places[ending].outcome != Outcome::win || played_endings_.contains(ending)) continue;
      const Goal goal = inquiry_.planner.goal_of_place([=](PlaceId place) { return place == ending; });
      constexpr int effort = 100;
      const std::optional<Path> path = inquiry_.planner.find(goal, effort, budget);
      if (!path) continue;
      inquiry_.planner.learn(*path);
      played_endings_.insert(ending);
    }
  }

  // An author learns most from a play that could still be won one move before the trap. Without such a play
  // it gives false, since that fatal move may be missing.
  bool report(const Path& path, Node trap) {
    inquiry_.planner.learn(path);
    const Target trapped = a_.target(trap);
    const Node at_prompt = a_.encoder.may_hold(model_.at_prompt);
    const Node within_move = a_.leading_to(before(trap, forest_.subtract(Node::all, at_prompt)),
                                           forest_.subtract(Node::all, at_prompt));
    const Target near =
        a_.target(forest_.subtract(before(forest_.unite(trap, within_move), at_prompt), trap));
    Budget budget = a_.budget.share(0.6);
    std::optional<Path> best;
    constexpr int tries_per_step = 6;
    int rounds = 0;
    const Goal goal{trapped, [&](const State&, const Move*, const State& after) {
                      return holds(trapped, values_of(model_, after));
                    }};
    while (!best && has_winning_ending(world_) && budget.has_time() && rounds++ < 2 * most_rounds) {
      inquiry_.exchange();
      learn_a_way_to_each_win(budget);
      const auto way = inquiry_.planner.climb_to(
          {near, {}}, true, tries_per_step * rounds * static_cast<int>(model_.transitions.size()),
          budget.share(1, 0.1 * rounds));
      if (way) best = inquiry_.finished(*way, goal, 1, budget);
    }
    add_fatal_move(best.value_or(path));
    return best || !has_winning_ending(world_);
  }

  Inquiry& inquiry_;
  const Model& model_;
  const World& world_;
  Abstraction a_;
  Forest& forest_;
  std::set<PlaceId> played_endings_;
  std::map<Node, std::vector<std::size_t>>
      by_source_;  // the transitions, by the positions that they begin in
};

// The control points from which a move can come back to the same one.
bool has_cycle(const Model& model) {
  Table<Control, std::set<Control>> next(model.phases.size());
  Table<Control, int> inputs(model.phases.size());
  for (const Transition& transition : model.transitions) {
    if (transition.to != Control::prompt && next[transition.from].insert(transition.to).second)
      ++inputs[transition.to];
  }
  std::vector<Control> open{Control::prompt, Control::opening};
  for (const Control control : inputs.ids()) {
    if (control > Control::opening && inputs[control] == 0) open.push_back(control);
  }
  for (std::size_t at = 0; at < open.size(); ++at) {
    for (const Control control : next[open[at]]) {
      if (--inputs[control] == 0) open.push_back(control);
    }
  }
  return std::ssize(open) < inputs.size();
}

}  // namespace

bool judge_passages(Inquiry& inquiry, Budget budget) { return PassageJudge(inquiry, budget).run(); }

bool judge_loops(Inquiry& inquiry, Budget budget) {
  const Model& model = inquiry.model;
  if (!has_cycle(model)) return true;
  Layout layout(model);
  for (const VarId variable : order_variables(model, inquiry.causes)) {
    if (variable <= model.control) layout.add(model, variable);
  }
  Forest forest(layout.sizes, budget, "proving");
  Encoder encoder(model, forest, layout.slots);
  std::vector<Node> relations;
  for (const Transition& transition : model.transitions) {
    if (transition.from != Control::prompt)
      relations.push_back(inverse(forest, encoder.must_relation(transition)));
  }
  // The engine takes a very long count for a loop, so this does not count further than it must.
  constexpr int most_steps = 5000;
  Saturation steps(forest, {});
  Node settles = encoder.may_hold(model.at_prompt);
  Node known = Node::empty;
  for (std::size_t step = 0; known != settles && step < most_steps; step += model.phases.size()) {
    known = settles;
    for (const Node relation : relations)
      settles = forest.unite(settles, steps.closure_after(known, relation));
  }
  const Target target{{{encoder.predicate(forest.subtract(Node::all, settles))}}};
  const Goal goal{target,
                  [&](const State&, const Move*, const State&) { return !inquiry.evidence.loops.empty(); }};
  Inquiry::Attempts attempts;
  for (int round = 0;
       round < most_rounds && !attempts.is_unreachable && inquiry.evidence.loops.empty() && budget.has_time();
       ++round)
    inquiry.attempt(goal, attempts, budget);
  return attempts.is_unreachable && !forest.is_spent();
}

}  // namespace faden::check
