#include "check/exhaustive/exhaustive.hpp"

#include <algorithm>
#include <numeric>

#include "check/exhaustive/state_graph.hpp"
#include "check/usage.hpp"

namespace faden::check {
namespace {

using StateSet = std::vector<bool>;

// The graph's edges, turned round.
class Predecessors {
 public:
  explicit Predecessors(const StateGraph& graph) : first_(graph.size() + 2), sources_(graph.edge_count()) {
    for (StateIndex from = 0; from < graph.expanded(); ++from) {
      graph.for_each_successor(from, [&](StateIndex to) { ++first_[to + 2]; });
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (StateIndex from = 0; from < graph.expanded(); ++from) {
      graph.for_each_successor(from, [&](StateIndex to) { sources_[first_[to + 1]++] = from; });
    }
  }

  // The states from which one that passes `is_target` can be reached.
  template <class Test>
  StateSet leading_to(Test is_target) const {
    const auto count = static_cast<StateIndex>(first_.size() - 2);
    StateSet found(count);
    std::vector<StateIndex> open;
    for (StateIndex target = 0; target < count; ++target) {
      if (found[target] || !is_target(target)) continue;
      found[target] = true;
      for (open.push_back(target); !open.empty();) {
        const StateIndex to = open.back();
        open.pop_back();
        for (std::uint32_t edge = first_[to]; edge < first_[to + 1]; ++edge) {
          if (!found[sources_[edge]]) open.push_back(sources_[edge]);
          found[sources_[edge]] = true;
        }
      }
    }
    return found;
  }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<StateIndex> sources_;
};

// A state that is not expanded may lead anywhere, so in a search that was cut short these claim only what is
// sure.
struct Verdicts {
  StateSet good;     // winnable, or in a story without a win, able to end
  StateSet fatal;    // not good, and on the way to a dead end that is not allowed
  StateSet hopeful;  // may still reach an ending that is not lost
};

class GraphJudge {
 public:
  GraphJudge(const World& world, StateGraph& graph, Budget& budget, Evidence& evidence)
      : world_(world),
        graph_(graph),
        budget_(budget),
        evidence_(evidence),
        has_win_(has_winning_ending(world)),
        reachable_(graph.expanded()) {}

  // False if the budget ran out.
  bool judge(std::size_t most_states) {
    verdicts_ = find_verdicts();
    for (StateIndex root = 0; root < graph_.roots(); ++root) {
      if (verdicts_.fatal[root]) report({world_.start, FatalMove::Cause::opening}, root, std::nullopt);
    }
    bool is_whole = true;
    if (world_.turn_begins) {
      // A move is fatal for the turn's sake if all is well before the turn passes: a state that play may
      // never rest in.
      const bool was_complete = graph_.is_complete();
      is_whole = for_each_suspect([&](StateIndex from) { suppose_states_before_turn(from); });
      if (was_complete) graph_.expand(most_states);
      is_whole = is_whole && graph_.is_complete();
      verdicts_ = find_verdicts();
    }
    is_whole = for_each_suspect([&](StateIndex from) { judge_moves(from); }) && is_whole;
    for (const ChoiceId choice : fatal_choices_) evidence_.doomed.erase(choice);
    return is_whole;
  }

 private:
  Verdicts find_verdicts() const {
    const Predecessors predecessors(graph_);
    const auto is_open = [&](StateIndex index) {
      return index >= graph_.expanded() && !graph_.has(index, StateGraph::ended);
    };
    const auto may_reach = [&](StateGraph::Mark mark) {
      return predecessors.leading_to(
          [&](StateIndex index) { return graph_.has(index, mark) || is_open(index); });
    };
    const StateGraph::Mark aim = has_win_ ? StateGraph::goal : StateGraph::way_out;
    Verdicts verdicts{predecessors.leading_to([&](StateIndex index) { return graph_.has(index, aim); }),
                      {},
                      may_reach(StateGraph::not_lost)};
    const StateSet may_be_good = graph_.expanded() == graph_.size() ? verdicts.good : may_reach(aim);
    const StateSet may_end = may_reach(StateGraph::way_out);
    verdicts.fatal = predecessors.leading_to([&](StateIndex index) {
      if (graph_.has(index, StateGraph::ended) || graph_.has(index, StateGraph::allowed_dead)) return false;
      return !may_end[index] || (graph_.has(index, StateGraph::walkable) && !may_be_good[index]);
    });
    for (StateIndex index = 0; index < graph_.size(); ++index)
      verdicts.fatal[index] = verdicts.fatal[index] && !may_be_good[index];
    return verdicts;
  }

  // The good states that have a move which may be fatal or doomed, nearest first.
  template <class Visit>
  bool for_each_suspect(Visit visit) {
    constexpr int visits_between_looks = 256;
    int visits = 0;
    for (StateIndex from = 0; from < reachable_; ++from) {
      if (!verdicts_.good[from]) continue;
      bool has_fatal = false;
      bool has_hopeless = false;
      graph_.for_each_successor(from, [&](StateIndex to) {
        has_fatal = has_fatal || verdicts_.fatal[to];
        has_hopeless = has_hopeless || !verdicts_.hopeful[to];
      });
      if (!has_fatal && !(has_hopeless && may_be_doomed(from))) continue;
      if (++visits % visits_between_looks == 0 && !budget_.allows({"exhaustive", graph_.size(), "states", 0}))
        return false;
      visit(from);
    }
    return true;
  }

  bool may_be_doomed(StateIndex from) {
    const auto is_new = [&](ChoiceId choice) { return !evidence_.doomed.contains(choice); };
    return has_win_ && std::ranges::any_of(world_.places[graph_.shown_place_of(from)].choices, is_new);
  }

  void suppose_states_before_turn(StateIndex from) {
    graph_.replay_moves(from, [&](const Action&, const Outcomes& outcomes, const State&, StateIndex to) {
      if (to >= verdicts_.fatal.size() || !verdicts_.fatal[to]) return;
      if (const auto before = outcomes.state_before_turn()) graph_.suppose(*before);
    });
  }

  void judge_moves(StateIndex from) {
    const PlaceId place = graph_.shown_place_of(from);
    std::map<ChoiceId, bool> is_doomed;
    std::map<FatalMove, Move> found;
    graph_.replay_moves(
        from, [&](const Action& action, const Outcomes& outcomes, const State&, StateIndex to) {
          if (action.kind == Action::Kind::choice && has_win_) {
            bool& doomed = is_doomed.try_emplace(ChoiceId{action.index}, true).first->second;
            doomed = doomed && !verdicts_.hopeful[to];
          }
          if (!verdicts_.fatal[to]) return;
          if (action.kind == Action::Kind::choice) fatal_choices_.insert(ChoiceId{action.index});
          const auto before = outcomes.state_before_turn();
          const StateIndex supposed = before ? graph_.suppose(*before) : to;
          const bool is_turns_fault = supposed < verdicts_.good.size() && verdicts_.good[supposed];
          found.try_emplace(is_turns_fault ? FatalMove{place, FatalMove::Cause::passing_turn}
                                           : FatalMove{place, FatalMove::Cause::action, action},
                            Move{action, outcomes.rolls()});
        });
    for (auto& [fatal, move] : found) report(fatal, from, std::move(move));
    for (const auto& [choice, doomed] : is_doomed) {
      if (doomed) evidence_.doomed.insert(choice);
    }
  }

  void report(const FatalMove& fatal, StateIndex from, std::optional<Move> move) {
    if (evidence_.fatal_moves.contains(fatal)) return;
    Path path = graph_.path_to(from);
    if (move) path.moves.push_back(*std::move(move));
    evidence_.fatal_moves.emplace(fatal, std::move(path));
  }

  const World& world_;
  StateGraph& graph_;
  Budget& budget_;
  Evidence& evidence_;
  bool has_win_;
  StateIndex reachable_;  // the states from here on are not expanded, or only supposed
  Verdicts verdicts_;
  std::set<ChoiceId> fatal_choices_;
};

}  // namespace

Evidence search_exhaustively(const World& world, const Question& question, Budget budget,
                             std::size_t most_states) {
  Evidence evidence(world);
  // The rest of the time is for judging what was seen.
  Budget search_budget = budget.share(question.aim == Aim::everything ? 0.85 : 1);
  StateGraph graph(world, question, search_budget, evidence);
  graph.expand(most_states);
  const bool saw_all_states = graph.is_complete();
  if (saw_all_states && (question.aim == Aim::everything || !evidence.win)) rule_out_the_rest(evidence);
  if (question.aim == Aim::everything) {
    const bool can_have_dead_ends = has_winning_ending(world) ? evidence.win.has_value() : has_ending(world);
    const bool is_judged =
        !can_have_dead_ends || GraphJudge(world, graph, budget, evidence).judge(most_states);
    evidence.knows_all_dead_ends = saw_all_states && is_judged;
  }
  evidence.stop = std::max(search_budget.stop(), budget.stop());
  return evidence;
}

}  // namespace faden::check
