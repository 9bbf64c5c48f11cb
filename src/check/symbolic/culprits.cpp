#include "check/symbolic/culprits.hpp"

#include <algorithm>
#include <climits>
#include <ranges>

namespace faden::check {
namespace {

Culprit culprit_of(const Model& model, std::size_t index) {
  const Transition& transition = model.transitions[index];
  const int block = model.phases[transition.from].block;
  if (!transition.action) return {{}, block, block >= 0 ? Control::prompt : transition.from};
  const bool leaves =
      transition.action->kind == Action::Kind::verb && transition.writes(model.world->player.here);
  return {transition.action, block, Control::prompt, leaves ? std::optional(index) : std::nullopt};
}

bool is_part_of_move(const Culprit& culprit) { return !culprit.action && culprit.block < 0; }

}  // namespace

Suspects::Suspects(Inquiry& inquiry, Abstraction& abstraction, const Frontier& frontier, Witnesses& witnesses)
    : inquiry_(inquiry),
      model_(abstraction.model),
      world_(inquiry.world),
      a_(abstraction),
      forest_(a_.forest),
      frontier_(frontier),
      witnesses_(witnesses) {
  if (frontier_.risky == Node::empty) return;
  winnable_ = a_.target(frontier_.winnable, Groups::without_placed);
  fatal_ = a_.target(frontier_.fatal);
  const Node mid_move = forest_.subtract(frontier_.risky, a_.at(Control::prompt));
  losing_ = a_.leading_to(frontier_.fatal, forest_.unite(frontier_.fatal, mid_move));
  for (const std::size_t deed : a_.deeds())
    add(culprit_of(model_, deed), a_.relation(deed), &model_.transitions[deed]);
  if (model_.after_waiting) add({.control = *model_.after_waiting}, a_.waiting(), nullptr);
  if (forest_.is_spent()) return;
  withdraw_doubtful_moves();
  for (auto& [culprit, suspect] : suspects_) {
    const auto play = witnesses_.plays.find(culprit);
    suspect.is_shown = play != witnesses_.plays.end() && meets(goal_for(culprit, suspect, {}), play->second);
  }
}

void Suspects::add(const Culprit& culprit, Node relation, const Transition* transition) {
  const Node sources = a_.preimage(frontier_.risky, relation, frontier_.winnable);
  if (sources != Node::empty) suspects_[culprit].steps.push_back({relation, transition, sources});
}

const Target& Suspects::before(const Culprit& culprit, Suspect& suspect) {
  if (suspect.before) return *suspect.before;
  Target& ways = suspect.before.emplace();
  suspect.rooms = Node::empty;
  for (const auto& [relation, transition, sources] : suspect.steps) {
    const Node fatal_sources = a_.preimage(losing_, relation, sources);
    if (fatal_sources == Node::empty) continue;
    Conjunction guard = transition != nullptr ? transition->guard : Conjunction{};
    std::erase_if(guard, [&](TermId part) { return number(part) >= inquiry_.model.terms.size(); });
    for (Way way : a_.target(a_.simplified(fatal_sources))) {
      std::ranges::copy(inquiry_.relaxation.predicates(guard), std::back_inserter(way.predicates));
      way.action = culprit.action;
      ways.push_back(std::move(way));
    }
    suspect.rooms = forest_.unite(
        suspect.rooms, forest_.intersect(a_.with_rooms(fatal_sources), a_.encoder.may_hold(guard)));
  }
  return ways;
}

Node Suspects::after(const Suspect& suspect) const {
  Node states = Node::empty;
  for (const Step& step : suspect.steps)
    states = forest_.unite(states, a_.image(step.sources, step.relation, frontier_.risky));
  return states;
}

// A move that an earlier search blamed may come after the one that lost the story. It stays while no better
// one is known.
void Suspects::withdraw_doubtful_moves() {
  std::map<FatalMove, Path>& known = inquiry_.evidence.fatal_moves;
  const auto is_doubtful = [&](const FatalMove& move) {
    const Path& path = known.at(move);
    return !path.moves.empty() && !holds(winnable_, replay(world_, inquiry_.question, path)->before);
  };
  std::set<FatalMove> doubtful;
  std::ranges::copy_if(witnesses_.reported, std::inserter(doubtful, doubtful.end()), is_doubtful);
  if (doubtful.size() == known.size()) return;
  for (const FatalMove& move : doubtful) {
    known.erase(move);
    witnesses_.reported.erase(move);
  }
}

bool Suspects::holds(const Target& target, const State& state) const {
  return check::holds(target, values_of(model_, state));
}

// A block is to blame if all was well when it began.
FatalMove Suspects::blame(const State& before, const Move& move) const {
  const PlaceId place = shown_place(world_, before);
  Question question = inquiry_.question;
  question.from = before;
  const std::optional<Replay> played = replay(world_, question, {{}, {move}});
  FatalMove fatal{place, FatalMove::Cause::action, move.action};
  for (std::size_t at = 0; played && at < played->sites.size(); ++at) {
    const Site& site = world_.sites[played->sites[at]];
    const auto block = std::ranges::find(model_.blocks, site.pos, &Block::pos);
    if (site.kind != SiteKind::every_turn || block == model_.blocks.end()) continue;
    State state = played->after;
    Changes changes = played->changes;
    revert(state, changes, played->changes_at_site[at]);
    if (!check::holds(winnable_, values_of(model_, state, block->entry))) break;
    fatal = {place, FatalMove::Cause::passing_turn, {}, static_cast<int>(block - model_.blocks.begin())};
  }
  return fatal;
}

Goal Suspects::goal_for(const Culprit& culprit, Suspect& suspect, std::optional<PlaceId> place) {
  Goal goal{before(culprit, suspect), {}};
  for (Way& way : goal.target) {
    if (place)
      way.predicates.push_back(
          {{{{world_.player.place, {number(*place), number(*place)}, Predicate::accept}}}});
  }
  const Target lost =
      culprit.action ? fatal_ : a_.target(forest_.intersect(a_.following(after(suspect)), frontier_.fatal));
  goal.is_met = [=, this, &suspect](const State& before, const Move* move, const State& state) {
    if (move == nullptr || (culprit.action && move->action != *culprit.action)) return false;
    if ((place && place_of(world_, before) != *place) || !holds(lost, state) || !holds(winnable_, before))
      return false;
    return (!culprit.exit || holds(*suspect.before, before)) &&
           (culprit.block < 0 || blame(before, *move).block == culprit.block);
  };
  return goal;
}

bool Suspects::meets(const Goal& goal, const Path& path) const {
  const std::optional<Replay> played = replay(world_, inquiry_.question, path);
  return played && !path.moves.empty() && goal.is_met(played->before, &path.moves.back(), played->after);
}

std::optional<Path> Suspects::report(const Goal& goal, int effort, Budget& budget) {
  std::optional<Path> found = inquiry_.planner.find_from_start(goal, effort, budget);
  if (!found) found = inquiry_.planner.find(goal, effort, budget);
  if (!found) return found;
  inquiry_.planner.learn(*found);
  Path path = inquiry_.shortened(*found, goal, a_.budget);
  const FatalMove fatal = blame(replay(world_, inquiry_.question, path)->before, path.moves.back());
  if (witnesses_.reported.contains(fatal) &&
      !holds(winnable_, replay(world_, inquiry_.question, inquiry_.evidence.fatal_moves.at(fatal))->before))
    inquiry_.evidence.fatal_moves.erase(fatal);
  if (!inquiry_.evidence.fatal_moves.contains(fatal)) witnesses_.reported.insert(fatal);
  inquiry_.add_fatal_move(fatal, path);
  withdraw_doubtful_moves();
  return path;
}

bool Suspects::show_fatal_opening() {
  Outcomes outcomes(world_, inquiry_.question.forced_face);
  outcomes.keep_going = [&] { return a_.budget.has_time(); };
  State state = blank_state(world_);
  bool is_shown = false;
  outcomes.for_each(state, world_.opening, {}, [&] {
    is_shown = holds(fatal_, state);
    if (is_shown) inquiry_.add_fatal_move({world_.start, FatalMove::Cause::opening}, {outcomes.rolls(), {}});
    return !is_shown;
  });
  if (is_shown) withdraw_doubtful_moves();
  return is_shown;
}

bool Suspects::are_all_shown() const {
  return std::ranges::all_of(suspects_, [](const auto& entry) { return entry.second.is_shown; });
}

void Suspects::show(const Culprit& culprit, Suspect& suspect, int effort) {
  if (suspect.is_shown || forest_.is_spent() || before(culprit, suspect).empty()) return;
  if (is_part_of_move(culprit) && !has_tried_opening_ && !inquiry_.question.from) {
    has_tried_opening_ = true;
    suspect.is_shown = show_fatal_opening();
    if (suspect.is_shown) return;
  }
  const std::optional<Path> path = report(goal_for(culprit, suspect, {}), effort, a_.budget);
  if (path) witnesses_.plays[culprit] = *path;
  suspect.is_shown = path.has_value();
}

// The nearest come first, since the first fault is told at once.
bool Suspects::show(int effort) {
  inquiry_.exchange();
  std::vector<std::pair<int, Culprit>> order;
  for (auto& [culprit, suspect] : suspects_) {
    if (!suspect.is_shown)
      order.emplace_back(inquiry_.planner.distance_to(before(culprit, suspect)).value_or(INT_MAX), culprit);
  }
  std::ranges::sort(order);
  for (const auto& [distance, culprit] : order) show(culprit, suspects_.at(culprit), effort);
  return are_all_shown();
}

// The only lamp dropped in the dark, once it is needed no more, strands each item that is dropped there
// later. Those dead ends have one cause, and showing them would take a round of refinement for each.
bool Suspects::dismiss_consequences() {
  constexpr int slight_effort = 15;
  inquiry_.exchange();
  Node sources = Node::empty;
  for (auto& [culprit, suspect] : suspects_) {
    const Transition* transition = suspect.steps.front().transition;
    if (!avoided_ && transition != nullptr && model_.only_puts_down(*transition))
      show(culprit, suspect, slight_effort);
    for (const Step& step : suspect.steps)
      sources = suspect.is_shown ? sources : forest_.unite(sources, step.sources);
  }
  const std::map<Action, Node> avoided = needless_commands();
  if (sources == Node::empty || avoided == avoided_) return are_all_shown();
  avoided_ = avoided;
  sources = a_.reached_with_fuel(sources, forest_.subtract(a_.reachable(), frontier_.risky), avoided);
  for (auto& [culprit, suspect] : suspects_) {
    if (suspect.is_shown) continue;
    for (Step& step : suspect.steps) step.sources = forest_.intersect(step.sources, sources);
    std::erase_if(suspect.steps, [](const Step& step) { return step.sources == Node::empty; });
    suspect.before.reset();
  }
  std::erase_if(suspects_, [](const auto& entry) { return entry.second.steps.empty(); });
  return are_all_shown();
}

void Suspects::show_other_places() {
  Budget budget = a_.budget.share(0.3, 3);
  const auto has_finding = [&](PlaceId place) {
    return std::ranges::count(inquiry_.evidence.fatal_moves | std::views::keys, place, &FatalMove::place) > 0;
  };
  // An author looks for a fault by its place, so those that have none yet come first.
  for (const bool only_new_places : {true, false}) {
    for (const int effort : {10, 60}) {
      for (auto& [culprit, suspect] : suspects_) {
        for (const PlaceId place : world_.places.ids()) {
          if (!only_new_places || !has_finding(place)) show_in(place, culprit, suspect, effort, budget);
        }
      }
    }
  }
}

void Suspects::show_in(PlaceId place, const Culprit& culprit, Suspect& suspect, int effort, Budget& budget) {
  const auto cause = culprit.action ? FatalMove::Cause::action : FatalMove::Cause::passing_turn;
  const FatalMove fatal{place, cause, culprit.action.value_or(Action{}), culprit.block};
  if (is_part_of_move(culprit) || inquiry_.evidence.fatal_moves.contains(fatal) || !budget.has_time()) return;
  if (!before(culprit, suspect).empty() && forest_.overlap(suspect.rooms, a_.place_is(place)))
    report(goal_for(culprit, suspect, place), effort, budget);
}

// All of them, unless the move leaves a loose item on the floor.
Node Suspects::rooms_alike(const Path& play) {
  const auto item = std::ranges::find(a_.loose_items, play.moves.back().action.noun1, &LooseItem::item);
  const State after = replay(world_, inquiry_.question, play)->after;
  if (item == a_.loose_items.end() || Location{after.values[item->variable]} != here_of(world_, after))
    return Node::all;
  const auto is_dark = [&](int room) {
    const std::optional<PlaceId> place = place_at(world_, Location{room});
    return place && world_.places[*place].dark != ExprId::zero;
  };
  const Value left_in = after.values[item->variable];
  Node rooms = Node::empty;
  for (int room = 0; room < item->first_group(); ++room) {
    if (item->values[room] == item->values[left_in] || (is_dark(room) && is_dark(left_in)))
      rooms = forest_.unite(rooms, a_.encoder.is(world_.player.here, room));
  }
  return rooms;
}

// The commands that have been shown to be fatal, and that a win can do without. Each has the rooms in which
// it does the same, as far as the abstraction tells.
std::map<Action, Node> Suspects::needless_commands() {
  std::map<Action, Node> commands;
  const std::optional<Path>& win = inquiry_.evidence.win;
  for (const auto& [culprit, suspect] : suspects_) {
    if (!suspect.is_shown || !culprit.action || culprit.action->kind != Action::Kind::verb || culprit.exit)
      continue;
    const Node rooms = rooms_alike(witnesses_.plays.at(culprit));
    if (rooms != Node::all || (win && std::ranges::count(win->moves, *culprit.action, &Move::action) == 0))
      commands[*culprit.action] = rooms;
  }
  return commands;
}

Node Suspects::doubts(bool only_harmless) const {
  Node states = Node::empty;
  for (const auto& [culprit, suspect] : suspects_) {
    const Node ends = suspect.is_shown ? Node::empty : after(suspect);
    if (ends == Node::empty || (only_harmless && forest_.overlap(ends, frontier_.fatal))) continue;
    states = forest_.unite(states, ends);
  }
  return forest_.subtract(states, frontier_.fatal);
}

}  // namespace faden::check
