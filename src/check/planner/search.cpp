#include "check/planner/search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "check/hashing.hpp"
#include "engine/scope.hpp"

namespace faden::check {
namespace {

std::uint64_t spot_of(const World& world, const State& state) {
  std::uint64_t spot = hash_of(number(shown_place(world, state)), number(here_of(world, state)));
  for (const VarId menu : world.menus) spot = hash_of(spot, state.values[menu]);
  return spot;
}

bool is_of_story(const Model& model, const Change& change) {
  return !model.is_bookkeeping(change.variable) && model.is_variable(change.variable);
}

}  // namespace

// The breadth-first part of one step.
struct Planner::Search::Walk {
  StateIndex from;
  Relaxation::Plan plan;
  bool tries_everything = false;
  bool lights_up = true;  // else a light that burns down stays out
  std::deque<std::pair<StateIndex, int>>
      open{};  // with the number of planned facts that passing turns brought
  std::unordered_set<std::uint64_t> seen{};
  int brought = 0;                       // of the state in hand
  std::vector<StateIndex> helpful{};     // not yet looked at
  std::pair<int, StateIndex> patient{};  // the state to which turns brought most

  void go_on(StateIndex state, int facts) {
    open.emplace_back(state, facts);
    if (facts > patient.first) patient = {facts, state};
  }
};

Planner::Search::Search(Planner& planner, const Goal& goal, std::vector<Origin> origins, bool is_real,
                        Budget& budget)
    : p_(planner),
      world_(planner.world_),
      goal_(goal),
      origins_(std::move(origins)),
      is_real_(is_real),
      budget_(budget),
      store_(planner.packer_.words()) {}

bool Planner::Search::goes_on() {
  constexpr int work_between_looks = 1000;
  if (work_ >= next_look_) {
    next_look_ = work_ + work_between_looks;
    constexpr std::size_t bytes_per_feature = 40;
    const std::size_t bytes =
        store_.bytes() + traces_.size() * 3 * sizeof(Trace) + features_.size() * bytes_per_feature;
    // A search that outgrows the memory only has to begin again.
    if (!budget_.allows({"planning", store_.size(), "states", 0}) || bytes > budget_.bytes() / 2)
      most_work_ = 0;
  }
  return !found_ && work_ < most_work_;
}

void Planner::Search::load(StateIndex index) {
  store_.read(index, key_);
  p_.packer_.unpack(key_, state_);
}

// The outcome in hand. True if it is new.
std::pair<StateIndex, bool> Planner::Search::add(StateIndex parent, const Action& action) {
  Key key = key_;
  p_.packer_.update(state_, p_.outcomes_.changes(), key);
  const StateIndex index = store_.add(key, StateStore::hash(key));
  if (index < traces_.size()) return {index, false};
  traces_.push_back({parent, {action, p_.outcomes_.rolls()}});
  return {index, true};
}

Path Planner::Search::path_to(StateIndex index) const {
  std::vector<Move> moves;
  for (; !traces_[index].is_origin; index = traces_[index].parent) moves.push_back(traces_[index].move);
  Path path = origins_[traces_[index].parent].path;
  path.moves.insert(path.moves.end(), moves.rbegin(), moves.rend());
  return path;
}

// False if the relaxation shows that the goal is out of reach.
bool Planner::Search::measure(StateIndex index) {
  if (traces_[index].estimate == hopeless || planned_ == index) return planned_ == index;
  load(index);
  traces_[index].estimate = hopeless;
  if (!goal_.may_be_met_from(state_)) return false;
  const std::int64_t before = p_.relaxation_.work();
  std::optional<Relaxation::Plan> plan = p_.relaxed_plan(goal_.target, state_);
  work_ += (p_.relaxation_.work() - before) / 500 + 1;
  if (!plan) return false;
  plan_ = *std::move(plan);
  planned_ = index;
  traces_[index].estimate = static_cast<int>(std::ranges::count_if(
      plan_.facts, [&](Fact fact) { return !p_.model_.is_bookkeeping(p_.relaxation_.meaning(fact).first); }));
  return true;
}

void Planner::Search::wait(StateIndex index, int estimate, int staleness) {
  if (estimate < least_estimate_ && most_work_ > 0) most_work_ = std::max(most_work_, work_ + patience_);
  least_estimate_ = std::min(least_estimate_, estimate);
  buckets_[{estimate, staleness}].states.push_back(index);
}

// Each further step to go halves a bucket's share of the time, so that none is ever given up.
std::optional<StateIndex> Planner::Search::take() {
  constexpr double steps_per_doubling = 2;
  constexpr double steps_per_staleness = 3;
  Bucket* best = nullptr;
  double best_rank = 0;
  for (auto& [key, bucket] : buckets_) {
    if (best != nullptr && key.first >= best_rank) break;
    const double rank =
        key.first + steps_per_staleness * key.second + steps_per_doubling * std::log2(1 + bucket.taken);
    if (!bucket.states.empty() && (best == nullptr || rank < best_rank))
      std::tie(best, best_rank) = std::pair(&bucket, rank);
  }
  if (best == nullptr) return std::nullopt;
  ++best->taken;
  std::swap(best->states[p_.random_.below(static_cast<int>(best->states.size()))], best->states.back());
  const StateIndex index = best->states.back();
  best->states.pop_back();
  return index;
}

std::optional<Path> Planner::Search::run(int effort) {
  most_work_ = patience_ = effort * std::int64_t{1000};
  p_.outcomes_.reached = is_real_ ? &p_.evidence_.reached_sites : nullptr;
  p_.outcomes_.keep_going = [this] { return budget_.allows({"planning", store_.size(), "states", 0}); };
  for (StateIndex origin = 0; origin < origins_.size(); ++origin) {
    state_ = origins_[origin].state;
    if (goal_.is_met(state_, nullptr, state_)) return origins_[origin].path;
    p_.packer_.pack(state_, key_);
    if (store_.add(key_, StateStore::hash(key_)) < traces_.size()) continue;
    traces_.push_back({.parent = origin, .move = {}, .is_origin = true});
    if (measure(store_.size() - 1)) wait(store_.size() - 1, traces_.back().estimate, 0);
  }
  for (std::optional<StateIndex> next; goes_on() && (next = take());) {
    if (traces_[*next].is_expanded || !measure(*next)) continue;
    if (!traces_[*next].has_dived) dive(*next);
    if (!goes_on() || !measure(*next)) continue;
    traces_[*next].is_expanded = true;
    Walk everything{*next, plan_, true};
    everything.open.emplace_back(*next, 0);
    while (!everything.open.empty() && goes_on()) walk(everything);
  }
  return found_;
}

void Planner::Search::dive(StateIndex from) {
  constexpr int most_steps_without_gain = 25;
  is_thrifty_ = p_.random_.below(4) != 0;
  packs_ = world_.carry && p_.random_.below(4) != 0;
  int best = traces_[from].estimate;
  int setbacks_left = takes_verbs(world_, (load(from), state_)) ? 8 : 0;
  tabu_.clear();
  for (int steps_left = most_steps_without_gain; steps_left > 0 && goes_on(); --steps_left) {
    traces_[from].has_dived = true;
    // A light that burns down is lit as late as can be, and put out as soon.
    if (packs_) from = with_hand_free(from);
    std::optional<StateIndex> next;
    if (const auto unlit = is_thrifty_ ? with_light_out(from) : std::nullopt) next = best_step(*unlit, false);
    if (!next) next = best_step(from, true);
    if (!next) return;
    constexpr int setback = 4;
    const bool begins_anew =
        traces_[*next].estimate >= traces_[from].estimate + setback && setbacks_left-- > 0;
    from = *next;
    note_tabu(traces_[from].move.action);
    if (traces_[from].estimate >= best && !begins_anew) continue;
    tabu_.clear();
    best = traces_[from].estimate;
    steps_left = most_steps_without_gain;
  }
}

// What was put down to free a hand is not picked up again at once.
void Planner::Search::note_tabu(const Action& action) {
  ++tabu_[action];
  if (action.kind != Action::Kind::verb) return;
  const auto builtin = world_.verbs[VerbId{action.index}].builtin;
  const auto take = find_verb(world_, Builtin::take);
  if (take && (builtin == Builtin::drop || builtin == Builtin::put)) ++tabu_[Action::of(*take, action.noun1)];
}

// Of the state in hand.
bool Planner::Search::is_bag(Noun item) const {
  return is_item(world_, item) && world_.items[item].is(Trait::container) && p_.model_.can_be_held[item] &&
         state_.values[world_.items[item].field(Field::open)] != 0;
}

// The relaxation never sees the use of a bag. So a dive takes one that is in reach, and packs it when the
// hands are full.
StateIndex Planner::Search::with_hand_free(StateIndex from) {
  const auto take = find_verb(world_, Builtin::take);
  const auto put = find_verb(world_, Builtin::put);
  if (!take || !put || !measure(from)) return from;
  load(from);
  const auto is_held = [&](ItemId item) {
    return Location{state_.values[world_.items[item].field(Field::location)]} == Location::carried;
  };
  bool has_bag = false;
  for (const ItemId item : world_.items.ids()) has_bag = has_bag || (is_bag(item) && is_held(item));
  const bool is_full = hand_count(world_, state_) >= *world_.carry;
  std::vector<Action> actions;
  p_.moves_.collect(state_, actions);
  std::erase_if(actions, [&](const Action& action) {
    if (!has_bag) return !is_bag(action.noun1) || action != Action::of(*take, action.noun1);
    return !is_full || action != Action::of(*put, action.noun1, action.noun2) || !is_bag(action.noun2) ||
           !is_held(action.noun2) || !is_held(action.noun1);
  });
  p_.random_.shuffle(actions);
  for (const Action& action : actions) {
    load(from);
    const int held = hand_count(world_, state_);
    std::optional<StateIndex> next;
    p_.outcomes_.for_each(state_, action, [&] {
      if (!outcome_of(world_, state_) && hand_count(world_, state_) != held) next = add(from, action).first;
      return false;
    });
    if (next && measure(*next) && traces_[*next].estimate <= traces_[from].estimate) return *next;
  }
  return from;
}

// This state or a successor in which no light burns down. Nothing if the story has none, or it must stay lit.
std::optional<StateIndex> Planner::Search::with_light_out(StateIndex from) {
  load(from);
  const auto is_burning = [&](const Item& item) {
    return p_.burns_[item.field(Field::lit)] && state_.values[item.field(Field::lit)] != 0;
  };
  if (std::ranges::count(p_.burns_, true) == 0) return std::nullopt;
  const auto light = std::ranges::find_if(world_.items, is_burning);
  if (light == world_.items.end()) return from;
  const auto verb = find_verb(world_, Builtin::extinguish);
  const Action action =
      Action::of(verb.value_or(VerbId{}), static_cast<ItemId>(light - world_.items.begin()));
  std::optional<StateIndex> unlit;
  if (!verb || !is_offered(world_, state_, action)) return unlit;
  p_.outcomes_.for_each(state_, action, [&] {
    if (!is_burning(*light) && !is_dark(world_, state_) && !outcome_of(world_, state_))
      unlit = add(from, action).first;
    return false;
  });
  return unlit;
}

// The nearest helpful step that lowers the estimate, or else the best of the first few.
std::optional<StateIndex> Planner::Search::best_step(StateIndex from, bool lights_up) {
  if (!measure(from)) return std::nullopt;
  const int estimate = traces_[from].estimate;
  const bool compares_all = !takes_verbs(world_, (load(from), state_));
  Walk search{from, plan_, false, lights_up};
  search.open.emplace_back(from, 0);
  std::optional<StateIndex> best;
  std::set<StateIndex> prepared;
  const auto consider = [&](StateIndex step) {
    if (traces_[step].has_dived || (traces_[step].estimate == unmeasured && !measure(step))) return;
    if (traces_[step].estimate == hopeless) return;
    wait(step, traces_[step].estimate, 0);
    // Opening a lid or freeing a hand gains nothing until the next move.
    const bool prepares = !compares_all && traces_[step].estimate - estimate <= 1 &&
                          prepared.insert(step).second && !prepared.contains(traces_[step].parent);
    if (prepares) search.open.emplace_front(step, 0);
    if (!best || traces_[step].estimate < traces_[*best].estimate) best = step;
  };
  const auto has_gained = [&] { return !compares_all && best && traces_[*best].estimate < estimate; };
  int measured = 0;
  constexpr int most_measured = 40;
  while (!search.open.empty() && goes_on() && !has_gained() && measured < most_measured) {
    walk(search);
    p_.random_.shuffle(search.helpful);
    for (; !search.helpful.empty() && !has_gained() && measured < most_measured;
         search.helpful.pop_back(), ++measured)
      consider(search.helpful.back());
  }
  if (!has_gained() && search.patient.first > 0) {
    // What turns bring often uses something up, and then looks worse than doing nothing.
    const std::optional<StateIndex> other = best;
    if (p_.random_.below(4) != 0) best.reset();
    consider(search.patient.second);
    if (!best) best = other;
  }
  return lights_up || (best && traces_[*best].estimate < estimate) ? best : std::nullopt;
}

void Planner::Search::walk(Walk& walk) {
  const StateIndex at = walk.open.front().first;
  walk.brought = walk.open.front().second;
  walk.open.pop_front();
  load(at);
  if (at == walk.from) walk.seen.insert(spot_of(world_, state_));
  p_.outcomes_.samples_from = std::nullopt;
  if (is_real_) {
    p_.observer_.observe(state_, false, [&](std::size_t claim) {
      if (!p_.evidence_.claim_witnesses[claim]) p_.evidence_.claim_witnesses[claim] = path_to(at);
    });
  }
  if (goal_.is_met(state_, nullptr, state_))
    found_ = path_to(at);
  else
    try_moves(walk, at);
}

bool Planner::Search::is_worth_trying(const Walk& walk, const Action& action) const {
  if (walk.tries_everything || action.kind == Action::Kind::choice) return true;
  if (action.kind == Action::Kind::page) return std::ranges::binary_search(walk.plan.actions, action);
  const Verb& verb = world_.verbs[VerbId{action.index}];
  const auto makes_room = [&](Fact fact) { return p_.relaxation_.meaning(fact).first == p_.model_.held; };
  return verb.direction || verb.builtin == Builtin::wait ||
         (verb.builtin == Builtin::drop && std::ranges::any_of(walk.plan.facts, makes_room));
}

void Planner::Search::try_moves(Walk& walk, StateIndex at) {
  p_.moves_.collect(state_, actions_);
  work_ += 4;
  std::erase_if(actions_, [&](const Action& action) { return !is_worth_trying(walk, action); });
  for (const Action& action : walk.plan.actions) {
    if (std::ranges::count(actions_, action) == 0 && is_offered(world_, state_, action))
      actions_.push_back(action);
  }
  before_ = state_;
  for (const Action& action : actions_) {
    // What the turn's dice do is the same after most moves, so only waiting tries them all.
    const bool waits =
        action.kind == Action::Kind::verb && world_.verbs[VerbId{action.index}].builtin == Builtin::wait;
    p_.outcomes_.samples_from = waits ? std::nullopt : std::optional(Outcomes::Sampling{&p_.random_, true});
    constexpr int most_outcomes = 1000;
    int outcomes = 0;
    p_.outcomes_.for_each(state_, action, [&] {
      ++work_;
      const Move move{action, p_.outcomes_.rolls()};
      if (goal_.is_met(before_, &move, state_)) {
        found_ = path_to(at);
        found_->moves.push_back(move);
      } else if (!outcome_of(world_, state_) && !p_.outcomes_.changes().empty() &&
                 goal_.may_be_met_from(state_)) {
        sort_outcome(walk, at, action);
      }
      return !found_ && ++outcomes < most_outcomes;
    });
    if (const auto loop = is_real_ ? p_.outcomes_.loop() : std::nullopt;
        loop && outcomes < most_outcomes && !found_ && !p_.evidence_.loops.contains(loop->first_jump)) {
      (p_.evidence_.loops[loop->first_jump] = path_to(at)).moves.push_back({action, loop->rolls});
    }
    if (found_) return;
  }
}

bool Planner::Search::is_helpful(const Walk& walk, const Change& change) const {
  const Value value = state_.values[change.variable];
  if (!is_of_story(p_.model_, change)) return false;
  const Fact fact = p_.relaxation_.fact(change.variable, value);
  if (fact == Fact::none) return false;
  if (std::ranges::binary_search(walk.plan.facts, fact)) return true;
  const bool is_dropped = p_.model_.item_located_by(change.variable) != Noun::none &&
                          is_in_hands(Location{change.before}) && !is_in_hands(Location{value});
  const bool is_number = world_.variables[change.variable].type == VarType::number;
  return std::ranges::any_of(walk.plan.facts, [&](Fact planned) {
    const auto [variable, wanted] = p_.relaxation_.meaning(planned);
    if (variable == p_.model_.held) return is_dropped && wanted < hand_count(world_, before_);
    return is_number && variable == change.variable && (wanted > change.before) == (value > change.before);
  });
}

// 0 for a value that is new at this estimate, 1 if that is only a new place for a dropped item, else 2.
int Planner::Search::staleness_of(const Change& change, int estimate) {
  const Value value = state_.values[change.variable];
  if (!features_.insert(hash_of(hash_of(number(change.variable), value), estimate)).second) return 2;
  const bool is_put_down = is_in_hands(Location{change.before}) &&
                           Location{value} == here_of(world_, state_) &&
                           p_.model_.item_located_by(change.variable) != Noun::none;
  return is_put_down ? 1 : 0;
}

// Of the outcome in hand: the dive has made the move in vain, or it gives up the bag.
bool Planner::Search::is_tabu(const Action& action) const {
  const auto made = tabu_.find(action);
  const int most_times = action.kind == Action::Kind::verb && action.noun1 != Noun::none ? 1 : 3;
  if (made != tabu_.end() && made->second >= most_times) return true;
  return packs_ && is_bag(action.noun1) && hand_count(world_, state_) < hand_count(world_, before_) &&
         Location{state_.values[world_.items[action.noun1].field(Field::location)]} != Location::nowhere;
}

// Of the outcome in hand: whether it is a step, or more of the walk.
void Planner::Search::sort_outcome(Walk& walk, StateIndex at, const Action& action) {
  const std::span<const Change> changes = p_.outcomes_.changes();
  const auto [turn_begins, turn_ends] = p_.outcomes_.turn_changes();
  const std::uint64_t spot = spot_of(world_, state_);
  const int estimate = traces_[walk.from].estimate;
  bool helps = false;
  bool has_acted = false;
  bool is_new_to_walk = false;
  int brought = walk.brought;
  int staleness = 2;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const Change& change = changes[index];
    const Value value = state_.values[change.variable];
    if (!is_of_story(p_.model_, change)) continue;
    if (!walk.lights_up && p_.burns_[change.variable] && value != 0) return;
    const bool is_own = index < turn_begins || index >= turn_ends;
    const std::uint64_t feature = hash_of(number(change.variable), value);
    const bool is_planned = is_helpful(walk, change);
    helps |= is_own && is_planned;
    has_acted |= is_own;
    if (!is_own && is_planned && walk.seen.insert(hash_of(spot, feature)).second)
      is_new_to_walk = ++brought > 0;
    if (walk.tries_everything && is_own) staleness = std::min(staleness, staleness_of(change, estimate));
  }
  const bool has_moved = spot != spot_of(world_, before_);
  const bool walks_on =
      !helps && (has_moved || !has_acted) && (walk.seen.insert(spot).second || is_new_to_walk);
  const bool waits = walk.tries_everything && (helps || staleness < 2 || at == walk.from);
  if (!helps && !walks_on && !waits) return;
  const auto [index, is_new] = add(at, action);
  if (walks_on) walk.go_on(index, brought);
  if (helps && !walk.tries_everything && !is_tabu(action)) walk.helpful.push_back(index);
  if (helps) staleness = 0;
  if (waits && (is_new || at == walk.from)) wait(index, estimate, staleness);
}

}  // namespace faden::check
