#include "check/symbolic/dead_ends.hpp"

#include <algorithm>

#include "check/symbolic/cone.hpp"
#include "check/symbolic/culprits.hpp"
#include "check/symbolic/refinement.hpp"
#include "check/symbolic/unreachable.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

enum class Result : std::uint8_t { complete, refined, failed };

// One round, on one abstraction.
class Judge {
 public:
  Judge(Inquiry& inquiry, Abstraction& abstraction, Witnesses& witnesses, Effort effort)
      : inquiry_(inquiry),
        model_(abstraction.model),
        a_(abstraction),
        forest_(a_.forest),
        witnesses_(witnesses),
        effort_(effort) {}

  Result run(Precision& precision, bool is_first) {
    bound_from_above();
    if (forest_.is_spent()) return Result::failed;
    inquiry_.evidence.has_no_win = inquiry_.evidence.has_no_win || (has_win_ && good_ == Node::empty);
    const bool has_dead_ends = has_win_ ? !inquiry_.evidence.has_no_win : has_ending(*model_.world);
    if (!has_dead_ends || a_.precision.is_concrete) {
      rule_out_unreachable(inquiry_, a_);
      return has_dead_ends ? judge_concretely() : Result::complete;
    }
    // The lower bound may never be found.
    if (is_first) Suspects(inquiry_, a_, {good_, fatal_, fatal_}, witnesses_).show(least_effort / 4);
    if (effort_ == Effort::only_if_clean && fatal_ != Node::empty) return Result::failed;
    LowerBound lower(a_);
    if (is_first && split_off_lasting_obstacles(a_, lower, good_, precision)) return Result::refined;
    rule_out_unreachable(inquiry_, a_);
    return judge_between_bounds(lower, precision);
  }

 private:
  static constexpr int most_rounds = 8;
  static constexpr int least_effort = 60;

  Result judge_between_bounds(LowerBound& lower, Precision& precision) {
    const Frontier frontier = bound_from_below(lower);
    if (effort_ == Effort::only_if_clean && frontier.risky != Node::empty) return Result::failed;
    Suspects suspects(inquiry_, a_, frontier, witnesses_);
    const auto refines = [&](Node doubts) {
      return doubts != Node::empty &&
             refine(a_, lower, doubts, {may_end_, safe_, frontier.winnable, frontier.risky}, precision);
    };
    const Node opening = forest_.intersect(a_.first_state(), frontier.risky);
    if (opening != Node::empty && forest_.intersect(opening, fatal_) == Node::empty)
      return refines(opening) ? Result::refined : Result::failed;
    if (opening != Node::empty) return suspects.show_fatal_opening() ? Result::complete : Result::failed;
    const bool may_be_invented = frontier.risky != fatal_ || a_.has_fuel();
    if (may_be_invented && suspects.dismiss_consequences()) return finish(suspects);
    if (refines(suspects.doubts(true))) return Result::refined;
    constexpr int rounds_before_refining = 1;
    for (int round = 0; round < most_rounds && !forest_.is_spent(); ++round) {
      if (suspects.show(least_effort << round) || suspects.dismiss_consequences()) return finish(suspects);
      if (round == rounds_before_refining && refines(suspects.doubts(false))) return Result::refined;
      if (round == most_rounds / 2 && refine_scenery(a_, precision)) return Result::refined;
    }
    return Result::failed;
  }

  Node where(const std::function<bool(const Place&)>& test) {
    return forest_.intersect(a_.place_is(test), a_.at(Control::prompt));
  }

  // The states that are not `winnable`, and lead to one that is a dead end unless more can be won or ended.
  Node at_risk(Node winnable, Node can_end) {
    const Node rest = forest_.subtract(a_.reachable(), winnable);
    const Node dead = forest_.unite(in_rooms_, forest_.subtract(playing_, can_end));
    return a_.leading_to(forest_.intersect(rest, dead), rest);
  }

  void bound_from_above() {
    const Node reachable = a_.reachable();
    const Node has_ended = where([](const Place& place) { return place.kind == PlaceKind::ending; });
    ways_out_ = a_.with_some(forest_.intersect(has_ended, a_.encoder.is(model_.world->player.gave_up, 0)));
    goals_ = has_win_ ? a_.with_some(where([](const Place& place) { return place.outcome == Outcome::win; }))
                      : ways_out_;
    good_ = a_.leading_to(goals_, reachable);
    may_end_ = forest_.unite(good_, a_.leading_to(ways_out_, forest_.subtract(reachable, good_)));
    const Node is_allowed = a_.encoder.must_hold(model_.dead_ends_allowed);
    const auto with_some = [&](Node states) { return a_.with_some(forest_.subtract(states, is_allowed)); };
    in_rooms_ = with_some(where([](const Place& place) { return is_walkable(place.kind); }));
    playing_ = with_some(where([](const Place& place) { return place.kind != PlaceKind::ending; }));
    fatal_ = at_risk(good_, may_end_);
  }

  // A room must lead to a goal, and a passage need only have a way out.
  Frontier bound_from_below(LowerBound& lower) {
    const Node winnable = safe_ = lower.leading_to(goals_, good_);
    const Node in_passages = forest_.intersect(forest_.subtract(playing_, in_rooms_), may_end_);
    if (forest_.subtract(in_passages, winnable) != Node::empty) {
      const Node can_end = lower.leading_to(forest_.unite(ways_out_, winnable), may_end_);
      safe_ = forest_.unite(winnable, forest_.subtract(can_end, in_rooms_));
    }
    const Node risky = at_risk(winnable, safe_);
    return {winnable, risky, fatal_};
  }

  Result finish(Suspects& suspects) {
    if (forest_.is_spent()) return Result::failed;
    suspects.show_other_places();
    return Result::complete;
  }

  // Here the two bounds are one.
  Result judge_concretely() {
    Suspects suspects(inquiry_, a_, {good_, fatal_, fatal_}, witnesses_);
    bool has_all = suspects.show(least_effort);
    if (!a_.is_exact()) return Result::failed;
    note_doomed_choices(suspects);
    // No move leads into the dead ends of a story that can never end.
    if (forest_.intersect(a_.first_state(), fatal_) != Node::empty)
      return suspects.show_fatal_opening() && !forest_.is_spent() ? Result::complete : Result::failed;
    for (int round = 1; round < most_rounds && !has_all; ++round)
      has_all = suspects.show(least_effort << round);
    return has_all ? finish(suspects) : Result::failed;
  }

  void note_doomed_choices(const Suspects& suspects) {
    if (!has_win_ || std::ranges::count(a_.precision.relaxed, true) > 0) return;
    const Node not_lost = where(
        [](const Place& place) { return place.kind == PlaceKind::ending && place.outcome != Outcome::lose; });
    const Node hopeful = a_.leading_to(not_lost, a_.reachable());
    // A move whose jumps go round for ever is taken back.
    const Node settles = a_.leading_to(a_.at(Control::prompt), a_.reachable());
    std::map<Action, std::pair<Node, Node>> choices;  // where each is on offer, and where it leaves hope
    for (std::size_t index = 0; index < model_.transitions.size(); ++index) {
      const std::optional<Action>& action = model_.transitions[index].action;
      if (!action || action->kind != Action::Kind::choice || suspects.includes(*action)) continue;
      auto& [offered, leaves_hope] = choices[*action];
      offered = forest_.unite(offered, a_.preimage(settles, a_.relation(index), good_));
      leaves_hope = forest_.unite(leaves_hope, a_.preimage(hopeful, a_.relation(index), good_));
    }
    for (const auto& [action, states] : choices) {
      if (states.first != states.second && !forest_.is_spent())
        inquiry_.evidence.doomed.insert(ChoiceId{action.index});
    }
  }

  Inquiry& inquiry_;
  const Model& model_;
  Abstraction& a_;
  Forest& forest_;
  Witnesses& witnesses_;
  Effort effort_;
  bool has_win_ = has_winning_ending(*model_.world);

  // Abstract states.
  Node goals_{};
  Node ways_out_{};
  Node in_rooms_{};  // at the prompt, and not allowed to be a dead end
  Node playing_{};   // likewise
  Node good_{};      // may reach a goal
  Node may_end_{};
  Node fatal_{};  // not good, and on the way to a dead end
  Node safe_{};   // surely no dead end
};

}  // namespace

std::optional<double> judge_dead_ends(Inquiry& inquiry, Precision& precision, Effort effort, Budget budget) {
  const auto may_occur = [&](VarId id, Number value) { return inquiry.planner.may_occur(id, value); };
  precision.timed = timed_variables(inquiry.model, precision.relaxed, inquiry.start, may_occur);
  Model model = cone_of_influence(inquiry.model, precision, budget);
  if (!precision.is_concrete) add_first_splits(model, inquiry.causes, inquiry.start, budget, precision);
  Witnesses witnesses;
  // An earlier judgement may have blamed moves that come after the fatal one, and this one can tell.
  if (precision.is_concrete) {
    for (const auto& [move, path] : inquiry.evidence.fatal_moves) witnesses.reported.insert(move);
  }
  std::optional<std::set<VarId>> seeds = precision.seeds;
  for (bool is_first = true;; is_first = false) {
    if (precision.seeds != seeds) model = cone_of_influence(inquiry.model, precision, budget);
    seeds = precision.seeds;
    Abstraction abstraction(model, inquiry.causes, precision, inquiry.start, budget);
    const Result result = Judge(inquiry, abstraction, witnesses, effort).run(precision, is_first);
    if (result == Result::complete) return abstraction.state_count(abstraction.reachable());
    if (result == Result::refined && !abstraction.forest.is_spent()) continue;
    inquiry.evidence.stop = std::max(inquiry.evidence.stop, abstraction.budget.stop());
    return std::nullopt;
  }
}

}  // namespace faden::check
