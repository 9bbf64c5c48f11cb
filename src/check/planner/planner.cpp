#include "check/planner/planner.hpp"

#include <algorithm>

#include "check/planner/climbing.hpp"
#include "check/planner/search.hpp"
#include "check/planner/width_search.hpp"
#include "check/replay.hpp"

namespace faden::check {

Planner::Planner(const Model& model, Relaxation& relaxation, const Question& question, Evidence& evidence)
    : model_(model),
      world_(*model.world),
      relaxation_(relaxation),
      question_(question),
      evidence_(evidence),
      moves_(world_),
      packer_(world_),
      outcomes_(world_, question.forced_face),
      observer_(world_, moves_, outcomes_, evidence),
      burns_(world_.variables.size()),
      work_to_explore_(-relaxation.work()) {
  relaxation.explore(first_values(model, question), random_, true);
  work_to_explore_ += relaxation.work();
  first_layers_ = relaxation.explore(first_values(model, question), random_);
  for (const Block& block : model.blocks) {
    for (const Clock& clock : block.clocks) {
      for (const VarId light : clock.lights) burns_[light] = true;
    }
  }
}

Goal Planner::goal_of_winning() {
  return goal_of_place([this](PlaceId place) { return is_goal(world_, question_, place); });
}

Goal Planner::goal_of_place(const std::function<bool(PlaceId)>& is_wanted) {
  Predicate is_goal_place{{{}}};
  Table<PlaceId, bool> wanted;
  for (const PlaceId place : world_.places.ids()) {
    if (wanted[wanted.add(is_wanted(place))])
      is_goal_place.nodes[0].push_back(
          {world_.player.place, {number(place), number(place)}, Predicate::accept});
  }
  return {{{{is_goal_place}}}, [=, this](const State&, const Move*, const State& after) {
            return wanted[place_of(world_, after)];
          }};
}

std::optional<int> Planner::distance_to(const Target& target) {
  return relaxation_.distance(target, first_layers_);
}

bool Planner::may_reach(const Target& target, const State& state) {
  return relaxation_.distance(target, relaxation_.explore(values_of(model_, state), random_)).has_value();
}

bool Planner::may_occur(VarId variable, Number value) const {
  const Fact fact = relaxation_.fact(variable, value);
  return fact == Fact::none || first_layers_[number(fact)] != Relaxation::never;
}

// Some of the ways in which the opening's dice can fall.
std::vector<Planner::Origin> Planner::openings() {
  constexpr int most_tried = 2000;
  constexpr std::size_t most_kept = 8;
  std::vector<Origin> origins;
  State state = question_.from.value_or(blank_state(world_));
  int tried = 0;
  outcomes_.reached = &evidence_.reached_sites;
  outcomes_.samples_from = std::nullopt;
  const auto keep = [&] {
    if (origins.size() < most_kept) origins.emplace_back();
    const auto at = static_cast<std::size_t>(tried < std::ssize(origins) ? tried : random_.below(tried + 1));
    if (at < origins.size()) origins[at] = {state, {outcomes_.rolls(), {}}};
    return ++tried < most_tried;
  };
  const StmtId opening = question_.from ? StmtId::nothing : world_.opening;
  outcomes_.for_each(state, opening, {}, keep);
  if (tried < most_tried) {
    if (const auto loop = outcomes_.loop())
      evidence_.loops.try_emplace(loop->first_jump, Path{loop->rolls, {}});
    return origins;
  }
  // The dice that come first have hardly been turned.
  origins.clear();
  tried = 0;
  outcomes_.samples_from = Outcomes::Sampling{&random_, false};
  for (std::size_t sample = 0; sample < most_kept; ++sample) outcomes_.for_each(state, opening, {}, keep);
  outcomes_.samples_from = std::nullopt;
  return origins;
}

std::optional<Path> Planner::find_from_start(const Goal& goal, int effort, Budget& budget) {
  return Search(*this, goal, openings(), true, budget).run(effort);
}

std::optional<Path> Planner::find_by_novelty(const Goal& goal, bool is_restless, int states, Budget& budget) {
  const std::vector<Origin> origins = openings();
  if (origins.empty()) return std::nullopt;
  return WidthSearch(*this, goal, is_restless, budget)
      .run(origins[random_.below(static_cast<int>(origins.size()))], states);
}

std::optional<Relaxation::Plan> Planner::relaxed_plan(const Target& target, const State& state,
                                                      bool is_thorough) {
  std::optional<Relaxation::Plan> plan;
  for (const bool is_brief : {true, false}) {
    if (plan || (!is_brief && !is_thorough)) break;
    relaxation_.explore(values_of(model_, state), random_, is_brief);
    plan = relaxation_.plan(target);
  }
  return plan;
}

std::optional<Path> Planner::find(const Goal& goal, int effort, Budget& budget) {
  std::vector<std::pair<int, const Checkpoint*>> ranking;
  // Exploring from all checkpoints can cost many times what the search may, so each search adds some.
  constexpr double work_per_effort = 500'000;
  const auto unexplored =
      std::ranges::count_if(checkpoints_, [](const Checkpoint& one) { return one.layers.empty(); });
  const int stride = 1 + static_cast<int>(static_cast<double>(unexplored) *
                                          static_cast<double>(work_to_explore_) / work_per_effort / effort);
  for (Checkpoint& checkpoint : checkpoints_) {
    if (!budget.allows({"planning", std::ssize(checkpoints_), "states", 0})) return std::nullopt;
    if (checkpoint.layers.empty() && random_.below(stride) != 0) continue;
    if (checkpoint.layers.empty())
      checkpoint.layers = relaxation_.explore(values_of(model_, checkpoint.state), random_, true);
    if (const auto distance = relaxation_.distance(goal.target, checkpoint.layers))
      ranking.emplace_back(*distance, &checkpoint);
  }
  std::ranges::stable_sort(ranking, {},
                           [](const auto& entry) { return std::pair(entry.first, entry.second->moves); });
  std::vector<Origin> origins = openings();
  origins.resize(std::min<std::size_t>(origins.size(), 1));
  // The nearest may have used up what the goal needs, so some others join it.
  for (std::size_t rank = 0; rank < ranking.size();
       rank += 1 + random_.below(static_cast<int>(2 * rank) + 1)) {
    const Checkpoint& checkpoint = *ranking[rank].second;
    Path path = plays_[checkpoint.play];
    path.moves.resize(checkpoint.moves);
    origins.push_back({checkpoint.state, std::move(path)});
  }
  return Search(*this, goal, std::move(origins), true, budget).run(effort);
}

std::optional<std::vector<Move>> Planner::find_from(const State& state, const Goal& goal, int effort,
                                                    Budget& budget) {
  std::optional<Path> path = Search(*this, goal, {{state, {}}}, false, budget).run(effort);
  return path ? std::optional(std::move(path->moves)) : std::nullopt;
}

std::optional<Path> Planner::climb_to(const Goal& goal, bool must_win, int tries, const Budget& budget) {
  std::optional<Ascent> ascent = climb(world_, question_, plays_, goal, must_win, tries, random_, budget);
  if (!ascent) return std::nullopt;
  learn(ascent->play);
  if (!ascent->moves) return std::nullopt;
  ascent->play.moves.resize(*ascent->moves);
  return std::move(ascent->play);
}

void Planner::stray(Budget& budget) {
  constexpr int most_moves = 40;
  outcomes_.reached = &evidence_.reached_sites;
  outcomes_.samples_from = Outcomes::Sampling{&random_, false};
  std::vector<Action> actions;
  for (Table<SiteId, bool> known; known != evidence_.reached_sites;) {
    known = evidence_.reached_sites;
    for (const Checkpoint& checkpoint : checkpoints_) {
      if (!budget.has_time()) return;
      State state = checkpoint.state;
      for (int count = 0; count < most_moves; ++count) {
        moves_.collect(state, actions);
        std::optional<State> next;
        random_.shuffle(actions);
        for (const Action& action : actions) {
          outcomes_.for_each(state, action, [&] {
            if (!next && !outcome_of(world_, state)) next = state;
            return false;
          });
        }
        if (!next) break;
        state = *std::move(next);
      }
    }
  }
}

void Planner::learn(const Path& path) {
  constexpr std::size_t most_checkpoints = 400;
  std::size_t known = 0;
  for (const Path& play : plays_) {
    const auto is_same = [](const Move& a, const Move& b) {
      return a.action == b.action && a.rolls == b.rolls;
    };
    const auto shared = std::ranges::mismatch(path.moves, play.moves, is_same).in1 - path.moves.begin();
    if (play.opening == path.opening) known = std::max<std::size_t>(known, shared + 1);
  }
  plays_.push_back(path);
  outcomes_.reached = &evidence_.reached_sites;
  outcomes_.samples_from = std::nullopt;
  std::size_t count = 0;
  std::vector<Action> actions;
  const auto visit = [&](State state) {
    if (count++ < known) return;
    observer_.observe(state, true, [&](std::size_t claim) {
      if (evidence_.claim_witnesses[claim]) return;
      evidence_.claim_witnesses[claim] = path;
      evidence_.claim_witnesses[claim]->moves.resize(count - 1);
    });
    moves_.collect(state, actions);
    constexpr int most_outcomes = 64;
    for (const Action& action : actions) {
      int outcomes = 0;
      outcomes_.for_each(state, action, [&] { return ++outcomes < most_outcomes; });
    }
    const bool has_walked = count > 1 && path.moves[count - 2].action.kind == Action::Kind::verb &&
                            world_.verbs[VerbId{path.moves[count - 2].action.index}].direction;
    if (!has_walked && !outcome_of(world_, state) && checkpoints_.size() < most_checkpoints)
      checkpoints_.push_back({plays_.size() - 1, count - 1, std::move(state)});
  };
  const auto end = replay(
      world_, question_, path, [&](const State& state, const Move&) { visit(state); },
      &evidence_.reached_sites);
  if (!end || !end->has_begun) return;
  visit(end->after);
  const bool wins =
      outcome_of(world_, end->after) && is_goal(world_, question_, place_of(world_, end->after));
  if (wins && (!evidence_.win || path.moves.size() < evidence_.win->moves.size())) evidence_.win = path;
}

}  // namespace faden::check
