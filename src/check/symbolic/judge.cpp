#include <algorithm>

#include "check/symbolic/observe.hpp"
#include "check/symbolic/queries.hpp"
#include "check/symbolic/witness.hpp"
#include "check/usage.hpp"

namespace faden::check::symbolic {
namespace {

class SetJudge {
 public:
  SetJudge(Graph& graph, const Question& question, Evidence& evidence)
      : graph_(graph),
        space_(graph.space()),
        diagrams_(space_.diagrams),
        world_(space_.world),
        question_(question),
        evidence_(evidence),
        has_win_(has_winning_ending(world_)) {}

  void judge() {
    find_verdicts();
    judge_opening();
    for (const Event& event : graph_.events()) {
      if (event.deed && event.target_node >= 0) judge_event(event);
    }
    const std::vector<CloseUp> close_ups = magnify();
    graph_.explore([](const Node&) { return false; });
    if (all_states() != judged_) find_verdicts();
    for (const CloseUp& close_up : close_ups) judge_closely(close_up);
    for (const ChoiceId choice : fatal_choices_) evidence_.doomed.erase(choice);
    for (const auto& [fatal, finales] : finales_) {
      if (diagrams_.is_spent()) break;
      if (auto witness = find_witness(graph_, question_, finales))
        evidence_.fatal_moves.emplace(fatal, std::move(witness->path));
    }
  }

 private:
  // A move whose outcomes have to be compared in the same real state.
  struct Suspect {
    int node;
    Position from;
    Action action;
    auto operator<=>(const Suspect&) const = default;
  };
  struct CloseUp {
    Suspect suspect;
    Set states;  // the node's
    Stage spread;
    Set members;  // the real ones
    Transition transition;
  };

  template <class Make>
  Sets by_node(Make make) {
    Sets sets;
    for (const Node& node : graph_.nodes()) sets.push_back(make(node, sets.size()));
    return sets;
  }
  Sets all_states() {
    return by_node([](const Node& node, std::size_t) { return node.states; });
  }

  // The states that lead to an ending that passes the test, which those of `known` do.
  template <class Test>
  Sets leading_to_ending(Test counts, const Sets* known) {
    return graph_.leading_to(by_node([&](const Node& node, std::size_t index) {
                               if (node.key.kind == NodeKey::Kind::ending)
                                 return counts(node.key.position) ? node.states : Set::none;
                               return known != nullptr ? (*known)[index] : Set::none;
                             }),
                             judged_);
  }

  Set not_allowed(const Node& node) {
    if (world_.dead_ends_allowed == ExprId::zero) return Set::all;
    Set states = Set::none;
    for (const Position& stand : node.stands) {
      const Set allowed = graph_.executor().evaluator().holds(world_.dead_ends_allowed, stand);
      states = diagrams_.unite(states, graph_.abstracted(node, stand, diagrams_.complement(allowed)));
    }
    return states;
  }

  void find_verdicts() {
    judged_ = all_states();
    const auto outcome_at = [&](const Position& end) { return world_.places[end.place].outcome; };
    const auto is_way_out = [](const Position& end) { return end.gave_up == 0; };
    good_ = leading_to_ending(
        [&](const Position& end) { return has_win_ ? outcome_at(end) == Outcome::win : is_way_out(end); },
        nullptr);
    const auto is_passage = [&](const Node& node) {
      return node.key.kind == NodeKey::Kind::position &&
             world_.places[node.key.position.place].kind == PlaceKind::passage;
    };
    const auto is_neutral = [&](const Node& node) {
      return node.key.kind == NodeKey::Kind::ending && outcome_at(node.key.position) == Outcome::end;
    };
    const bool has_neutral = has_win_ && std::ranges::any_of(graph_.nodes(), is_neutral);
    hopeful_ =
        has_neutral
            ? leading_to_ending([&](const Position& end) { return outcome_at(end) != Outcome::lose; }, &good_)
            : good_;
    const Sets may_end = has_win_ && std::ranges::any_of(graph_.nodes(), is_passage)
                             ? leading_to_ending(is_way_out, &hopeful_)
                             : good_;
    const Sets dead = by_node([&](const Node& node, std::size_t index) {
      if (node.key.kind == NodeKey::Kind::ending) return Set::none;
      const Set stuck = diagrams_.subtract(node.states, is_passage(node) ? may_end[index] : good_[index]);
      return stuck == Set::none ? stuck : diagrams_.intersect(stuck, not_allowed(node));
    });
    const bool has_dead = std::ranges::any_of(dead, [](Set states) { return states != Set::none; });
    fatal_ = has_dead ? graph_.leading_to(dead, by_node([&](const Node& node, std::size_t index) {
                                            return diagrams_.subtract(node.states, good_[index]);
                                          }))
                      : dead;
  }

  void report(const FatalMove& fatal, const Finale& finale) {
    if (finale.states == Set::none) return;
    if (finale.action && finale.action->kind == Action::Kind::choice)
      fatal_choices_.insert(ChoiceId{finale.action->index});
    // The history holds any value for a forgotten level, so a path must not be traced back from a certain
    // one.
    std::vector<int> forgotten;
    std::ranges::copy_if(graph_.liveness().mortal_levels(), std::back_inserter(forgotten),
                         [&](int level) { return !graph_.liveness().is_live(finale.at, level); });
    finales_[fatal].emplace_back(finale).states =
        diagrams_.image(finale.states, Set::all, forgetting(diagrams_, forgotten));
  }

  void judge_opening() {
    for (int index = 0; index < std::ssize(graph_.nodes()); ++index) {
      const Node& node = graph_.nodes()[index];
      Set roots = Set::none;
      for (const Node::Growth& growth : node.history) roots = growth.event < 0 ? growth.states : roots;
      report({world_.start, FatalMove::Cause::opening},
             {index, diagrams_.intersect(roots, fatal_[index]), node.key.position});
    }
  }

  void judge_event(const Event& event) {
    const Deed& deed = *event.deed;
    const Set good = good_[event.source];
    const Set fatal = graph_.backward(event, fatal_[event.target_node], good);
    Set suspected = fatal;
    if (!world_.turn_begins) {
      suspected = Set::none;
      const Set guard = event.spread
                            ? diagrams_.preimage(fatal_[event.target_node], deed.guard, event.stage.rewrite)
                            : deed.guard;
      report({shown_place(deed.from), FatalMove::Cause::action, deed.action},
             {event.source, fatal, deed.from, guard, deed.action, deed.result});
    }
    if (has_win_ && deed.action.kind == Action::Kind::choice) {
      const Set hopeless =
          diagrams_.subtract(graph_.nodes()[event.target_node].states, hopeful_[event.target_node]);
      suspected = diagrams_.unite(suspected, graph_.backward(event, hopeless, good));
    }
    if (suspected == Set::none) return;
    Set& states = suspects_[{event.source, deed.from, deed.action}];
    states = diagrams_.unite(states, suspected);
  }

  // Makes the suspects' states real, and has the graph explore all that their moves lead to, also before the
  // turn passes.
  std::vector<CloseUp> magnify() {
    std::vector<CloseUp> close_ups;
    for (const auto& [suspect, states] : suspects_) {
      const Node& node = graph_.nodes()[suspect.node];
      const Transition transition = graph_.executor().move(suspect.from, suspect.action, true);
      for (const Stage& spread :
           node.key.kind == NodeKey::Kind::region ? graph_.spreads(node, states) : std::vector{Stage{}}) {
        const Set members = diagrams_.image(states, spread.before, spread.rewrite, spread.after);
        for (const Effect& effect : transition.effects) {
          const Set acting = diagrams_.intersect(members, effect.guard);
          graph_.add_roots(acting, effect.result);
          if (effect.before_turn) graph_.add_roots(acting, *effect.before_turn);
        }
        close_ups.push_back({suspect, states, spread, members, transition});
      }
    }
    return close_ups;
  }

  void judge_closely(const CloseUp& close_up) {
    const auto& [node, from, action] = close_up.suspect;
    Set offered = Set::none;
    Set hopeful = Set::none;
    for (const Set loop : close_up.transition.loops) hopeful = diagrams_.unite(hopeful, loop);
    for (const Effect& effect : close_up.transition.effects) {
      const Set acting = diagrams_.intersect(close_up.members, effect.guard);
      offered = diagrams_.unite(offered, acting);
      if (action.kind == Action::Kind::choice)
        hopeful = diagrams_.unite(hopeful, graph_.leading_into(effect.result, hopeful_, acting));
      const Set fatal = graph_.leading_into(effect.result, fatal_, acting);
      const Set by_turn =
          effect.before_turn ? graph_.leading_into(*effect.before_turn, good_, fatal) : Set::none;
      const auto report_for = [&](const FatalMove& move, Set real) {
        const Stage& spread = close_up.spread;
        const Set states =
            diagrams_.preimage(real, diagrams_.intersect(close_up.states, spread.before), spread.rewrite);
        report(move, {close_up.suspect.node, states, close_up.suspect.from, real, close_up.suspect.action,
                      effect.result});
      };
      report_for({shown_place(from), FatalMove::Cause::passing_turn}, by_turn);
      report_for({shown_place(from), FatalMove::Cause::action, action}, diagrams_.subtract(fatal, by_turn));
    }
    const bool is_doomed =
        has_win_ && action.kind == Action::Kind::choice && diagrams_.subtract(offered, hopeful) != Set::none;
    if (is_doomed && !diagrams_.is_spent()) evidence_.doomed.insert(ChoiceId{action.index});
  }

  Graph& graph_;
  Space& space_;
  Diagrams& diagrams_;
  const World& world_;
  const Question& question_;
  Evidence& evidence_;
  bool has_win_;

  // As in the exhaustive search.
  Sets judged_;  // the states that the verdicts were found for
  Sets good_;
  Sets fatal_;
  Sets hopeful_;
  std::map<Suspect, Set> suspects_;
  std::map<FatalMove, std::vector<Finale>> finales_;
  std::set<ChoiceId> fatal_choices_;
};

}  // namespace

void judge(Graph& graph, const Question& question, Evidence& evidence) {
  SetJudge(graph, question, evidence).judge();
}

}  // namespace faden::check::symbolic
