#include "check/symbolic/dead_ends.hpp"

#include <algorithm>

#include "check/coverage.hpp"
#include "check/symbolic/lower_bound.hpp"
#include "check/usage.hpp"
#include "world/walkable.hpp"

namespace faden::check {
namespace {

// What a finding blames: an action, or else the block that runs, or else the rest of some move.
struct Culprit {
  std::optional<Action> action;
  int block = -1;
  Control control{};
  auto operator<=>(const Culprit&) const = default;
};

Culprit culprit_of(const Model& model, const Transition& transition) {
  const int block = model.phases[transition.from].block;
  return {transition.action, block, transition.action || block >= 0 ? Control::prompt : transition.from};
}

// The culprits that a play has shown, each with the fatal move that it added to the evidence.
using Shown = std::map<Culprit, std::optional<FatalMove>>;

class Judge {
 public:
  Judge(Inquiry& inquiry, Abstraction& abstraction, Shown& shown)
      : inquiry_(inquiry),
        model_(inquiry.model),
        world_(inquiry.world),
        a_(abstraction),
        forest_(a_.forest),
        shown_(shown) {}

  enum class Result : std::uint8_t { complete, refined, needs_exact_items, failed };
  Result run(std::set<ItemId>& exact_items) {
    bound_from_above();
    if (forest_.is_spent()) return Result::failed;
    rule_out_what_is_unreachable();
    if (inquiry_.evidence.has_no_win && has_win_) return Result::complete;
    if (!has_ending(world_)) return Result::complete;
    auto retracted = retract_late_moves();
    show_dead_ends(0);
    if (inquiry_.evidence.fatal_moves.empty()) inquiry_.evidence.fatal_moves = std::move(retracted);
    if (a_.is_exact()) note_doomed_choices();
    Node unsure = Node::empty;
    std::optional<LowerBound> lower;
    if (!a_.precision.is_concrete) unsure = bound_from_below(lower.emplace(a_, fetching()));
    if (forest_.is_spent() || (a_.precision.is_concrete && !a_.is_exact())) return Result::failed;
    if (unsure != Node::empty) {
      const std::size_t count = exact_items.size();
      if (!lower->refine(unsure, exact_items) || forest_.is_spent()) return Result::failed;
      return exact_items.size() > count ? Result::needs_exact_items : Result::refined;
    }
    constexpr int rounds = 5;
    // No move leads into the dead ends of a story that can never end.
    if (!has_win_ && forest_.intersect(a_.first_state(), fatal_) != Node::empty)
      return show_fatal_opening({}) && !forest_.is_spent() ? Result::complete : Result::failed;
    bool has_all = false;
    for (int round = 1; round <= rounds && !has_all; ++round) has_all = show_dead_ends(round);
    if (has_all) show_other_places();
    return has_all && !forest_.is_spent() ? Result::complete : Result::failed;
  }

  Node reachable() const { return reachable_; }

 private:
  // The abstract transitions of one culprit that leave the good states for a dead end.
  struct Suspect {
    Target before;
    Node after = Node::empty;
    Node sources = Node::empty;  // full states
  };

  Fetching& fetching() { return fetching_ ? *fetching_ : fetching_.emplace(a_); }
  Node at_prompt(Node states) { return forest_.intersect(states, a_.encoder.may_hold(model_.at_prompt)); }
  Node where(const std::function<bool(const Place&)>& test) { return at_prompt(a_.place_is(test)); }

  void bound_from_above() {
    reachable_ = a_.reachable();
    const Node has_ended = where([](const Place& place) { return place.kind == PlaceKind::ending; });
    ways_out_ = a_.with_some(forest_.intersect(has_ended, a_.encoder.is(world_.player.gave_up, 0)));
    goals_ = has_win_ ? a_.with_some(where([](const Place& place) { return place.outcome == Outcome::win; }))
                      : ways_out_;
    good_ = a_.leading_to(goals_, reachable_);
    const Node lost = forest_.subtract(reachable_, good_);
    may_end_ = forest_.unite(good_, a_.leading_to(ways_out_, lost));
    const Node is_allowed = a_.encoder.must_hold(model_.dead_ends_allowed);
    const auto with_some = [&](Node states) { return a_.with_some(forest_.subtract(states, is_allowed)); };
    in_rooms_ = with_some(where([](const Place& place) { return is_walkable(place.kind); }));
    playing_ = with_some(where([](const Place& place) { return place.kind != PlaceKind::ending; }));
    const Node dead = forest_.unite(forest_.intersect(lost, in_rooms_),
                                    forest_.intersect(forest_.subtract(lost, may_end_), playing_));
    fatal_ = a_.leading_to(dead, lost);
    lost_ = a_.proved_target(lost);
  }

  void rule_out_what_is_unreachable() {
    Evidence found = inquiry_.evidence;
    found.has_no_win = found.has_no_win || (has_win_ && good_ == Node::empty);
    rule_out(model_, found, [&](const Conjunction& guard) {
      return forest_.intersect(reachable_, a_.with_some(a_.encoder.may_hold(guard))) != Node::empty;
    });
    if (!forest_.is_spent()) add_to(inquiry_.evidence, found);
  }

  // Calls `visit(transition)` for each that may lead from one set to the other.
  void for_each_step(Node from, Node to, const std::function<void(std::size_t)>& visit) {
    if (from == Node::empty || to == Node::empty) return;
    const bool changes_class = a_.preimage(to, a_.class_changes(), from) != Node::empty;
    for (std::size_t index = 0; index < model_.transitions.size(); ++index) {
      if (!changes_class && !std::ranges::binary_search(a_.deeds(), index)) continue;
      if (a_.preimage(to, a_.abstracted(a_.relation(index)), from) != Node::empty) visit(index);
    }
  }

  std::map<Culprit, Suspect> find_suspects() {
    std::map<Culprit, Suspect> suspects;
    for_each_step(good_, fatal_, [&](std::size_t index) {
      const Node relation = a_.abstracted(a_.relation(index));
      Suspect& suspect = suspects[culprit_of(model_, model_.transitions[index])];
      for (int target = 0; target < a_.class_count(); ++target) {
        const Node plots = a_.preimage(forest_.intersect(fatal_, a_.class_is(target)), relation, good_);
        const Node details = a_.preimage(a_.details_of(target), a_.relation(index));
        if (plots == Node::empty) continue;
        for (Way way : a_.target(forest_.simplify(plots, reachable_), details)) {
          std::ranges::copy(inquiry_.relaxation.predicates(model_.transitions[index].guard),
                            std::back_inserter(way.predicates));
          way.action = model_.transitions[index].action;
          suspect.before.push_back(std::move(way));
        }
        suspect.sources = forest_.unite(suspect.sources,
                                        forest_.intersect(forest_.intersect(plots, details), a_.labelled()));
      }
      suspect.after = forest_.unite(suspect.after, a_.image(good_, relation, fatal_));
    });
    return suspects;
  }

  bool holds(const Target& target, const State& state) const {
    const Values values = values_of(model_, state);
    return may_hold(target, [&](VarId id) { return std::optional<Number>(values[id]); });
  }

  // Of a move that goes from a state that is not known to be lost to one that is.
  FatalMove blame(const State& before, const Move& move) {
    const PlaceId place = shown_place(world_, before);
    Question question = inquiry_.question;
    question.from = before;
    const std::optional<Replay> played = replay(world_, question, {{}, {move}});
    FatalMove fatal{place, FatalMove::Cause::action, move.action};
    // The block is to blame if all was well when it began.
    for (std::size_t at = 0; played && at < played->sites.size(); ++at) {
      const Site& site = world_.sites[played->sites[at]];
      const auto block = std::ranges::find(model_.blocks, site.pos, &Block::pos);
      if (site.kind != SiteKind::every_turn || block == model_.blocks.end()) continue;
      State state = played->after;
      Changes changes = played->changes;
      revert(state, changes, played->changes_at_site[at]);
      if (holds(lost_, state)) break;
      fatal = {place, FatalMove::Cause::passing_turn, {}, static_cast<int>(block - model_.blocks.begin())};
    }
    return fatal;
  }

  Goal goal_for(const Culprit& culprit, const Suspect& suspect, std::optional<PlaceId> place) {
    Goal goal{suspect.before, {}};
    for (Way& way : goal.target) {
      if (place)
        way.predicates.push_back(
            {{{{world_.player.place, {number(*place), number(*place)}, Predicate::accept}}}});
    }
    const Target after =
        a_.proved_target(culprit.action ? fatal_ : forest_.intersect(a_.following(suspect.after), fatal_));
    goal.is_met = [=, this](const State& before, const Move* move, const State& state) {
      if (move == nullptr || (culprit.action && move->action != *culprit.action)) return false;
      if ((place && place_of(world_, before) != *place) || !holds(after, state) || holds(lost_, before))
        return false;
      const FatalMove fatal = blame(before, *move);
      return culprit.block < 0 || fatal.block == culprit.block;
    };
    return goal;
  }

  // A finer abstraction may show that the story was lost before a move that a coarser one blamed.
  std::map<FatalMove, Path> retract_late_moves() {
    std::map<FatalMove, Path> retracted;
    std::map<FatalMove, Path>& known = inquiry_.evidence.fatal_moves;
    std::erase_if(shown_, [&](const auto& entry) {
      if (!entry.second) return false;
      const std::optional<Replay> played = replay(world_, inquiry_.question, known.at(*entry.second));
      if (!played || !holds(lost_, played->before)) return false;
      retracted.insert(known.extract(*entry.second));
      return true;
    });
    return retracted;
  }

  // The fatal move, if it is new.
  std::optional<FatalMove> add(const Goal& goal, const Path& found) {
    inquiry_.planner.learn(found);
    Path path = inquiry_.shortened(found, goal, a_.budget);
    const std::optional<Replay> played = replay(world_, inquiry_.question, path);
    if (!played || path.moves.empty()) return std::nullopt;
    const FatalMove fatal = blame(played->before, path.moves.back());
    if (inquiry_.evidence.fatal_moves.contains(fatal)) return std::nullopt;
    inquiry_.add_fatal_move(fatal, std::move(path));
    return fatal;
  }

  bool show_fatal_opening(const Culprit& culprit) {
    const Target fatal = a_.proved_target(fatal_);
    Outcomes outcomes(world_, inquiry_.question.forced_face);
    outcomes.keep_going = [&] { return a_.budget.has_time(); };
    State state = blank_state(world_);
    outcomes.for_each(state, world_.opening, {}, [&] {
      if (!holds(fatal, state)) return true;
      inquiry_.add_fatal_move({world_.start, FatalMove::Cause::opening}, {outcomes.rolls(), {}});
      shown_.try_emplace(culprit);
      return false;
    });
    return shown_.contains(culprit);
  }

  // True if each culprit has a play that shows it.
  bool show_dead_ends(int round) {
    if (round == 0) suspects_ = find_suspects();
    bool has_all = true;
    for (const auto& [culprit, suspect] : suspects_) {
      if (forest_.is_spent()) return false;
      if (!culprit.action && culprit.block < 0 && !shown_.contains(culprit) && round == 0)
        show_fatal_opening(culprit);
      if (shown_.contains(culprit)) continue;
      const Goal goal = goal_for(culprit, suspect, std::nullopt);
      const int effort = 60 << round;
      std::optional<Path> path = inquiry_.planner.find_from_start(goal, effort, a_.budget);
      if (!path) path = inquiry_.planner.find(goal, effort, a_.budget);
      if (path) shown_[culprit] = add(goal, *path);
      has_all = has_all && path;
    }
    return has_all;
  }

  // The same fatal moves, wherever else they can be made.
  void show_other_places() {
    Budget budget = a_.budget.share(0.3, 3);
    for (const int effort : {10, 60}) {
      for (const auto& [culprit, suspect] : suspects_) {
        for (const PlaceId place : world_.places.ids()) {
          const FatalMove fatal{place,
                                culprit.action ? FatalMove::Cause::action : FatalMove::Cause::passing_turn,
                                culprit.action.value_or(Action{}), culprit.block};
          if ((!culprit.action && culprit.block < 0) || inquiry_.evidence.fatal_moves.contains(fatal) ||
              !budget.has_time() ||
              forest_.intersect(suspect.sources, a_.encoder.is(world_.player.place, number(place))) ==
                  Node::empty)
            continue;
          const Goal goal = goal_for(culprit, suspect, place);
          std::optional<Path> path = inquiry_.planner.find_from_start(goal, effort, budget);
          if (!path) path = inquiry_.planner.find(goal, effort, budget);
          if (path) add(goal, *path);
        }
      }
    }
  }

  void note_doomed_choices() {
    if (!has_win_ || std::ranges::count(a_.precision.relaxed, true) > 0) return;
    const Node not_lost = where(
        [](const Place& place) { return place.kind == PlaceKind::ending && place.outcome != Outcome::lose; });
    const Node hopeful = a_.leading_to(not_lost, reachable_);
    std::map<Action, std::pair<Node, Node>> choices;  // where each is on offer, and where it leaves hope
    for (std::size_t index = 0; index < model_.transitions.size(); ++index) {
      const std::optional<Action>& action = model_.transitions[index].action;
      if (!action || action->kind != Action::Kind::choice || suspects_.contains({action})) continue;
      auto& [offered, leaves_hope] = choices[*action];
      offered = forest_.unite(offered, a_.preimage(reachable_, a_.relation(index), good_));
      leaves_hope = forest_.unite(leaves_hope, a_.preimage(hopeful, a_.relation(index), good_));
    }
    for (const auto& [action, states] : choices) {
      if (states.first != states.second && !forest_.is_spent())
        inquiry_.evidence.doomed.insert(ChoiceId{action.index});
    }
  }

  // The good states that are not yet sure.
  Node bound_from_below(LowerBound& lower) {
    const Node needed = forest_.intersect(good_, in_rooms_);
    const Node sure = lower.leading_to(goals_, good_, needed);
    // A passage need only have a way out.
    const Node in_passages = forest_.subtract(forest_.intersect(may_end_, playing_), in_rooms_);
    Node safe = sure;
    if (forest_.subtract(in_passages, sure) != Node::empty && forest_.subtract(needed, sure) == Node::empty)
      safe = forest_.unite(
          sure, forest_.subtract(lower.leading_to(forest_.unite(ways_out_, sure), may_end_, in_passages),
                                 in_rooms_));
    return forest_.subtract(forest_.unite(needed, in_passages), safe);
  }

  Inquiry& inquiry_;
  const Model& model_;
  const World& world_;
  Abstraction& a_;
  Forest& forest_;
  Shown& shown_;
  bool has_win_ = has_winning_ending(world_);
  std::optional<Fetching> fetching_;

  // Abstract states.
  Node reachable_{};
  Node goals_{};
  Node ways_out_{};
  Node in_rooms_{};  // at the prompt, and not allowed to be a dead end
  Node playing_{};   // likewise
  Node good_{};      // may reach a goal
  Node may_end_{};
  Node fatal_{};  // not good, and on the way to a dead end
  Target lost_;
  std::map<Culprit, Suspect> suspects_;
};

}  // namespace

Judgement judge_dead_ends(Inquiry& inquiry, Precision& precision, Budget budget) {
  Shown shown;
  for (;;) {
    Abstraction abstraction(inquiry.model, inquiry.causes, precision, inquiry.start, budget);
    Judge judge(inquiry, abstraction, shown);
    Judge::Result result = Judge::Result::refined;
    while (result == Judge::Result::refined) result = judge.run(precision.exact_items);
    if (result == Judge::Result::needs_exact_items) continue;
    if (result == Judge::Result::failed)
      inquiry.evidence.stop = std::max(inquiry.evidence.stop, abstraction.budget.stop());
    return {result == Judge::Result::complete, false, abstraction.state_count(judge.reachable())};
  }
}

}  // namespace faden::check
